// Colours source code, well enough for every language at once. It only ever makes text nodes.

/** A longer source is shown plain, since it is coloured again at each keystroke. */
const MOST_COLOURED = 60_000;

const KEYWORDS =
  "and as auto bool boolean break case catch char class const continue def del do double elif else enum except " +
  "extends false False final float fn for from fun func function global if impl import in int is lambda let long " +
  "match mut namespace new None nonlocal not null nullptr of or package pass private pub public return static " +
  "struct switch template this throw throws true True try typedef unsigned use using val var void while with yield";
const RULE_WORDS =
  "a and chars connected directed distinct for graph in is let lines not of one or permutation simple sorted then " +
  "times tree until where";

/** @param {string} comment @param {string} string @param {string} keywords */
function grammar(comment, string, keywords) {
  const keyword = String.raw`^#\w+|\b(?:${keywords.replaceAll(" ", "|")})\b`;
  return new RegExp(String.raw`(${comment})|(${string})|(\b\d\w*(?:\.\d+)?)|(${keyword})`, "gm");
}

/** The classes of a grammar's groups, in order. */
const CLASSES = ["comment", "string", "number", "keyword"];
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const PYTHON = grammar("#.*", `"""[^]*?"""|'''[^]*?'''|${QUOTED}`, KEYWORDS);
const BRACED = grammar(String.raw`//.*|/\*[^]*?\*/`, `\`[^\`]*\`|${QUOTED}`, KEYWORDS);
const RULES = grammar(String.raw`(?<=^|\s)#.*`, String.raw`"[^"\n]*"|(?<= )\[[^\]\n]*\]`, RULE_WORDS);

/**
 * One element for each line. `language` is a language's name, or "rules" for a description.
 * @param {string} text
 * @param {string} language
 * @param {[number, number]} [mistake] The stretch of the text to underline.
 * @returns {HTMLElement[]}
 */
export function highlighted(text, language, mistake) {
  /** @type {string[]} The class of each character. */
  const classes = new Array(text.length).fill("");
  const pattern = language === "rules" ? RULES : language.startsWith("py") ? PYTHON : BRACED;
  for (const match of text.length <= MOST_COLOURED ? text.matchAll(pattern) : []) {
    const group = match.findLastIndex((part) => part !== undefined);
    classes.fill(CLASSES[group - 1], match.index, match.index + match[0].length);
  }
  if (mistake) {
    classes.fill("mistake", ...mistake);
  }
  let start = 0;
  return text.split("\n").map(({ length }) => {
    const [line, end] = [span("code-line", ""), start + length];
    while (start < end) {
      let next = start + 1;
      while (next < end && classes[next] === classes[start]) {
        next++;
      }
      line.append(classes[start] ? span(classes[start], text.slice(start, next)) : text.slice(start, next));
      start = next;
    }
    start++;
    line.append("\n");
    return line;
  });
}

/** @param {string} className @param {string} textContent */
function span(className, textContent) {
  return Object.assign(document.createElement("span"), { className, textContent });
}
