// WebAssembly would round or wrap a number that does not fit, and so answer another question.

import { RetrotableError } from "./error.js";
import type { SampleOptions } from "./types.js";

export const MOST_MOVES = 65535;

export function refuse(message: string): never {
  throw new RetrotableError("input", message);
}

export function whole(name: string, value: unknown, most: number, least = 0): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : refuse(`${name} must be a whole number from ${least} to ${most}`);
}

export function positive(name: string, value: unknown): number {
  return typeof value === "number" && value > 0 ? value : refuse(`${name} must be a number above 0`);
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(`${name} must be a string`);
}

export function flag(name: string, value: unknown): boolean {
  return value === undefined || typeof value === "boolean" ? value === true : refuse(`${name} must be true or false`);
}

/** A misspelled option would otherwise do nothing. */
export function options<Options extends object>(given: Options, known: (keyof Options & string)[]): Options {
  if (typeof given !== "object" || (given as unknown) === null) {
    refuse("the options must be an object");
  }
  const unknown = Object.keys(given).find((key) => !(known as string[]).includes(key));
  return unknown === undefined
    ? given
    : refuse(`${JSON.stringify(unknown)} is no option here; there are ${known.join(", ")}`);
}

export function count(value: unknown): number {
  return whole("the count", value, 2 ** 32 - 1);
}

export function seed(value: SampleOptions["seed"]): bigint {
  if (typeof value === "bigint") {
    return value === BigInt.asUintN(64, value) ? value : refuse("the seed must fit 64 bits, with no sign");
  }
  return BigInt(whole("the seed", value ?? Math.floor(Math.random() * 2 ** 53), Number.MAX_SAFE_INTEGER));
}

/** The least and the most moves. `Infinity` is no limit. */
export function distances(range: number | readonly [number, number]): [number, number] {
  const [least, most]: readonly unknown[] =
    Array.isArray(range) && range.length === 2 ? (range as unknown[]) : [range, range];
  const low = whole("a distance", least, MOST_MOVES - 1);
  return [low, most === Infinity ? MOST_MOVES : whole("the greater distance", most, MOST_MOVES, low)];
}

export function bytes(table: ArrayBuffer | Uint8Array): Uint8Array {
  if (ArrayBuffer.isView(table)) {
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  }
  return (table as unknown) instanceof ArrayBuffer
    ? new Uint8Array(table)
    : refuse("a table must be given as its bytes");
}
