// What the address holds. It is all after the `#`, which no server sees.

export interface Address {
  /** A name from the catalogue, or a size. */
  readonly puzzle?: string;
  /** In place of a name. */
  readonly definition?: string;
  readonly board?: string;
  /** `enter`, `define`, or `solution` for the game with its solution open. */
  readonly view?: string;
}

export function readAddress(): Address {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(address: Address): string {
  const given = Object.entries(address).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#${new URLSearchParams(given).toString()}`;
}

/** Keeps the address up to date, with no entry in the history. */
export function amendAddress(change: Address): void {
  history.replaceState(null, "", linkTo({ ...readAddress(), ...change }));
}

/** The same, so that Back returns to the present address. */
export function advanceAddress(change: Address): void {
  history.pushState(null, "", linkTo({ ...readAddress(), ...change }));
}
