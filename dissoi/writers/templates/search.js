// What a typed search matches: whole words, whatever their case or accents.
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad]/g;
// Scripts that do not set words apart, or that join small words to them.
const JOINED = "\\p{sc=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmr}\\p{sc=Mymr}\\p{sc=Arab}\\p{sc=Hebr}";
const LETTERS = "\\p{L}\\p{N}\\p{M}";
const [IS_JOINED, IS_LETTER, WORDS] = [
  new RegExp(`[${JOINED}]`, "u"), new RegExp(`[${LETTERS}]`, "u"), new RegExp(`[${LETTERS}*]+`, "gu"),
];

// Upper case, since that spells ß as SS.
const fold = (text) => text.normalize("NFKD").replace(ACCENTS, "").toLowerCase().toUpperCase();
const lengths = new Map();
const foldedLength = (sign) => lengths.get(sign) ?? lengths.set(sign, fold(sign).length).get(sign);
const continues = (character) => Boolean(character) && IS_LETTER.test(character) && !IS_JOINED.test(character);

// A word or phrase, as a function that yields its [start, end] places in a folded text.
function finderOf(typed) {
  const words = (typed.match(WORDS) ?? []).filter((word) => IS_LETTER.test(word));
  const core = words.length
    ? words.join(`[^${LETTERS}]+`).replace(/^\*+|\*+$/g, "").replace(/\*+/g, `[${LETTERS}]*`)
    : [...typed].map((sign) => `\\u{${sign.codePointAt(0).toString(16)}}`).join("");
  const [wholeStart, wholeEnd] = [continues(words[0]?.[0]), continues(words.at(-1)?.at(-1))];
  // The pattern itself passes over the insides of plain words, which is much the quicker way.
  const pattern = new RegExp(`${wholeStart ? "(?<![A-Z])" : ""}${core}${wholeEnd ? "(?![A-Z])" : ""}`, "gu");
  return function* (text) {
    pattern.lastIndex = 0;
    for (let found; (found = pattern.exec(text)); ) {
      const [start, end] = [found.index, pattern.lastIndex];
      if ((wholeStart && continues(text[start - 1])) || (wholeEnd && continues(text[end]))) {
        pattern.lastIndex = start + (text.codePointAt(start) > 0xffff ? 2 : 1);
      } else yield [start, end];
    }
  };
}

function parseSearch(typed) {
  const whole = fold(typed).trim();
  const row = whole.match(/^ROW\s*(\d[\d,]*)$/)?.[1].replaceAll(",", "");
  let terms = [...whole.matchAll(/["“”„«»]([^"“”„«»]*)(?:["“”„«»]|$)|[^\s"“”„«»]+/g)]
    .map((found) => (found[1] ?? found[0]).trim())
    .filter(Boolean);
  if (terms.some((term) => IS_LETTER.test(term))) terms = terms.filter((term) => IS_LETTER.test(term));
  const finders = row ? [] : terms.map(finderOf);
  const ids = [whole, whole.replace(/^ID\s+/, "")].filter(Boolean);
  return {
    row,
    matches: (answer) =>
      row ? answer.row === row : ids.includes(answer.foldedId) || finders.every((find) => !find(answer.folded).next().done),
    // Folding changes lengths, so places are traced back to the text as it is shown.
    places({ text, folded }) {
      const found = finders.flatMap((find) => [...find(folded)]).sort((one, other) => one[0] - other[0]);
      const shifts = []; // [a place in the folded text, how far it is ahead from there on]
      let ahead = 0;
      for (const { 0: sign, index } of found.length ? text.matchAll(/[^\0-\x7f]/gu) : []) {
        const growth = foldedLength(sign) - sign.length;
        if (growth) shifts.push([index + sign.length + (ahead += growth), ahead]);
      }
      return found.map((place) => place.map((at) => at - (shifts.findLast(([from]) => from <= at)?.[1] ?? 0)));
    },
  };
}
