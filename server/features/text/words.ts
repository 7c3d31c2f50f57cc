const LETTER_RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Arabic and Hebrew vowel marks, soft hyphens and joiners: one word is written with and without them. */
const OPTIONAL_MARKS = /[\u064b-\u0652\u05b0-\u05bd]|[\u00ad\u0640]|\u200c|\u200d/g;
/** The segmenter's time grows with the square of its input. */
const SEGMENTER_INPUT = /.{1,256}/gu;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** The words of a text in any script, in lower case. The slow segmenter sees only scripts written without spaces. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase().replace(OPTIONAL_MARKS, "");
  const runs = plain.match(LETTER_RUN) ?? [];
  return UNSPACED.test(plain) ? runs.flatMap((run) => (UNSPACED.test(run) ? segment(run) : run)) : runs;
}

function segment(run: string): string[] {
  const pieces = run.match(SEGMENTER_INPUT) ?? [];
  return pieces.flatMap((piece) => Array.from(segmenter.segment(piece), (word) => word.segment));
}
