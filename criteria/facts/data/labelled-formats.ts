/** A variable of a statistics package's data file, with the label that it carries there. */
export interface LabelledField {
  name: string;
  label: string;
}

const latin1 = new TextDecoder("latin1");

function textAt(bytes: Uint8Array, start: number, length: number): string {
  return latin1.decode(bytes.subarray(start, start + length)).split("\0", 1)[0]!.trim();
}

/** The variables of a Stata file, from as much of its start as is given. */
export function stataFields(bytes: Uint8Array): LabelledField[] {
  const fields = (
    count: number,
    names: number,
    nameWidth: number,
    labels: number,
    labelWidth: number,
  ): LabelledField[] =>
    Array.from(
      { length: Math.max(0, Math.min(count, Math.floor((bytes.length - labels) / labelWidth))) },
      (_, index) => ({
        name: textAt(bytes, names + index * nameWidth, nameWidth),
        label: textAt(bytes, labels + index * labelWidth, labelWidth),
      }),
    );
  const release = bytes[0] ?? 0;
  if (release >= 113 && release <= 115 && bytes.length > 109) {
    const count = new DataView(bytes.buffer, bytes.byteOffset).getUint16(4, bytes[1] === 2);
    const formatWidth = release === 113 ? 12 : 49;
    // Types, names, sort order, formats and value-label names precede the labels.
    return fields(count, 109 + count, 33, 109 + count * (1 + 33 + 2 + formatWidth + 33) + 2, 81);
  }
  const text = latin1.decode(bytes);
  const [names, namesEnd, labels] = ["<varnames>", "</varnames>", "<variable_labels>"].map((tag) =>
    text.indexOf(tag)
  ) as [number, number, number];
  if (!text.startsWith("<stata_dta>") || labels < 0) return [];
  const [nameWidth, labelWidth] = text.includes("<release>117<") ? [33, 81] : [129, 321];
  return fields(Math.floor((namesEnd - names - 10) / nameWidth), names + 10, nameWidth, labels + 17, labelWidth);
}

/** The variables of an SPSS system file, from as much of its start as is given. */
export function spssFields(bytes: Uint8Array): LabelledField[] {
  if (bytes.length < 176 || !textAt(bytes, 0, 4).startsWith("$FL")) return [];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = [2, 3].includes(view.getInt32(64, true));
  const number = (offset: number): number => view.getInt32(offset, littleEndian);
  const fields: LabelledField[] = [];
  for (let at = 176; at + 36 <= bytes.length && number(at) === 2;) {
    const labelLength = number(at + 8) === 1 ? Math.max(0, number(at + 32)) : undefined;
    // A type of -1 continues the long string before it.
    if (number(at + 4) !== -1) {
      fields.push({ name: textAt(bytes, at + 24, 8), label: textAt(bytes, at + 36, labelLength ?? 0) });
    }
    at += 32 + (labelLength === undefined ? 0 : 4 + Math.ceil(labelLength / 4) * 4) + Math.abs(number(at + 12)) * 8;
  }
  return fields;
}
