export interface Fault {
  readonly message: string;
  /** Counted from 1. */
  readonly line: number | undefined;
}

/** Past this, lines have no numbers. */
const MOST_NUMBERED = 2000;

interface Props {
  text: string;
  fault: Fault | undefined;
  onText: (text: string) => void;
}

/** A text area as tall as its text, over a stripe for each line. The line at fault is marked. */
export function Editor({ text, fault, onText }: Props) {
  const lines = Math.min(MOST_NUMBERED, Math.max(12, text.split("\n").length + 1));
  return (
    <>
      <div class="editor">
        <div aria-hidden="true">
          {Array.from({ length: lines }, (_, index) => (
            <div key={index} class={index + 1 === fault?.line ? "line at-fault" : "line"}>
              {index + 1}
            </div>
          ))}
        </div>
        <textarea
          aria-label="Definition"
          aria-invalid={fault !== undefined}
          aria-describedby="fault"
          spellcheck={false}
          autocapitalize="off"
          wrap="off"
          value={text}
          onInput={(event) => onText(event.currentTarget.value)}
        />
      </div>
      <p class="problem" id="fault" role="alert">
        {fault?.message}
      </p>
    </>
  );
}
