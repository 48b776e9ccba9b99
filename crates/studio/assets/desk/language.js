// Colours for Sabre. They follow the shape of a line alone, so they need no word from the server.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, tags } from "../vendor/codemirror.js";

const RESERVED = /^(and|or|not|if|then|else|for|in|where|is|let|mod|when|return|break|continue|cancel)$/i;
const LEADING = /^(all|as|asking|because|by|choose|every|from|of|on|per|prefer|to|up)$/i;
const WORD = /^[\p{L}_][\p{L}\p{M}\d_]*/u;
/** A quote inside a text's braces does not end it. */
const TEXT = /^("(\\.|\{\{|\{[^{}\n]*\}|[^"\\\n])*"?|[“„](\\.|\{\{|\{[^{}\n]*\}|[^”“"\\\n])*[”“"]?)/;
/** A quote straight after a number is an inch mark, unless a name follows it. */
const NUMBER = /^(\d+(\.\d+| ?[¼½¾])?|[¼½¾])(["“”″']?x(?=\d)|["“”″](?![\p{L}\d])|['%×]|\s*(x|inch(es)?|cm|mm)\b)?/iu;
const VALUE_FOLLOWS = /^\s+(?!(and|or|in|is|then|else|where|when|mod|for)\b)[\p{L}\d_"“{[(]/u;

/** @typedef {{long: boolean, depth: number, first: boolean}} State `first` is whether an entry starts here. */

const language = StreamLanguage.define({
  startState: () => /** @type {State} */ ({ long: false, depth: 0, first: true }),

  token(stream, state) {
    if (state.long || stream.match('"""')) {
      state.long = !stream.match(/^.*?"""/);
      if (state.long) stream.skipToEnd();
      return "string";
    }
    if (stream.sol()) state.first = true;
    if (stream.eatSpace()) return null;
    const first = state.first;
    state.first = false;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(TEXT)) return "string";
    if (stream.match(/^\d*d\d+\b/i) || stream.match(NUMBER)) return "number";
    if (stream.match(/^\.\./)) return "operator";
    if (stream.match(/^\.[\p{L}_][\p{L}\p{M}\d_]*/u)) return "variableName";
    if (stream.match(WORD)) {
      const word = stream.current();
      const leads = Boolean(stream.match(VALUE_FOLLOWS, false));
      state.first = /^(amend|replace|drop|every)$/i.test(word);
      if (stream.match(/^\s*:/, false)) return "propertyName";
      if (/^(yes|no|none)$/i.test(word)) return "number";
      return RESERVED.test(word) || (leads && (first || LEADING.test(word))) ? "keyword" : "variableName";
    }
    const mark = stream.next() ?? "";
    state.first = "{,".includes(mark);
    state.depth = Math.max(0, state.depth + Number("{[(".includes(mark)) - Number("}])".includes(mark)));
    return "operator";
  },

  indent: (state, after, context) => (state.long ? null : Math.max(0, state.depth - Number(/^[}\])]/.test(after))) * context.unit),

  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*[}\])]$/,
    closeBrackets: { brackets: ["(", "[", "{"] },
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--name)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: tags.operator, color: "var(--faint)" },
]);

const PIECES = new RegExp([String.raw`"""[^]*?(?:"""|$)`, "#.*", ...[TEXT, NUMBER, WORD].map(({ source }) => source.slice(1))].join("|"), "giu");

/** The punctuation of some source, leaving out what is in its texts and comments. @param {string} source */
export const punctuation = (source) => source.replace(PIECES, "");

/** Whether a line that is cut short ends within quotes. @param {string} line */
export const endsInText = (line) => /^["“„].*\0$/.test([...`${line}\0`.matchAll(PIECES)].at(-1)?.[0] ?? "");

export const sabre = [language, syntaxHighlighting(colours)];
