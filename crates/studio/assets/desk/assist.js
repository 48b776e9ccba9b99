// Completion, hover and marks for faults in the editor.

import { ask } from "../api.js";
import { h, prose } from "../dom.js";
import * as cm from "../vendor/codemirror.js";
import { endsInText, punctuation, sabre } from "./language.js";

/** @import { Place, Position, Problem, Texts } from "../api.js" */
/** @import { EditorState, EditorView } from "../vendor/codemirror.js" */

/** @param {EditorState} state @param {number} offset @returns {Position} */
function positionOf({ doc }, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, column: offset - line.from };
}

/** @param {EditorState} state @param {Place} place @returns {{from: number, to: number}} */
export function rangeOf({ doc }, place) {
  /** @param {Position} position */
  const offset = ({ line, column }) => (line < doc.lines ? Math.min(doc.line(line + 1).from + column, doc.line(line + 1).to) : doc.length);
  return { from: offset(place.from), to: offset(place.to) };
}

/** Takes the offer that has been picked with the arrows, or else the first. Enter takes only one that has been picked. @param {EditorView} view */
const takeOffer = (view) => cm.acceptCompletion(view) || (cm.moveCompletionSelection(true)(view) && cm.acceptCompletion(view));

/** Whether a mark that is typed at some place is in no text or comment. @param {EditorState} state @param {number} at @param {string} typed */
function isCode({ doc }, at, typed) {
  const before = doc.sliceString(0, at);
  return punctuation(before + typed) === punctuation(before) + typed;
}

/**
 * An opening bracket gets no partner among words. A closing one that is typed before a spare one steps over it, even if Enter has
 * pushed that on to a later line.
 */
const brackets = cm.EditorView.inputHandler.of((view, from, to, typed, insert) => {
  if (!/^[{[(}\])]$/.test(typed) || from !== to || view.composing) return false;
  if (!isCode(view.state, from, typed)) return (view.dispatch(insert()), true);
  const { doc } = view.state;
  const [opener, at] = ["{[("["}])".indexOf(typed)], from + doc.sliceString(from).search(/\S|$/)];
  if (!opener || doc.sliceString(at, at + 1) !== typed) return false;
  const [marks, line] = [punctuation(doc.toString()), doc.lineAt(from)];
  if (marks.split(opener).length > marks.split(typed).length) return false;
  // A line that was begun only for the bracket is not left empty.
  const changes = view.state.changes(line.text.trim() ? { from, to: at } : { from: line.from, to: doc.lineAt(at).from });
  view.dispatch({ changes, selection: { anchor: changes.mapPos(at + 1) }, scrollIntoView: true, userEvent: "input.type" });
  return true;
});

/** How a file is shown and typed in. @param {string} file @param {() => Texts} texts */
export function typing(file, texts) {
  const keys = [{ key: "Tab", run: takeOffer }, cm.indentWithTab, ...cm.closeBracketsKeymap, ...cm.defaultKeymap];
  return [
    [cm.lintGutter(), cm.lineNumbers(), cm.highlightActiveLine(), cm.drawSelection(), cm.EditorView.lineWrapping],
    [cm.bracketMatching(), brackets, cm.closeBrackets(), cm.indentOnInput(), sabre, assistance(file, texts)],
    cm.keymap.of([...keys, ...cm.searchKeymap, ...cm.lintKeymap]),
    cm.EditorView.contentAttributes.of({ "aria-label": file, "aria-description": "Tab indents. Escape and then Tab leaves the source." }),
  ];
}

/** @param {string} file @param {() => Texts} texts */
function assistance(file, texts) {
  const completion = cm.autocompletion({
    icons: false,
    selectOnOpen: false,
    override: [
      async (context) => {
        const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
        if (!context.explicit && !/[\p{L}_.]$|: $/u.test(before) && !endsInText(before)) return null;
        const at = positionOf(context.state, context.pos);
        const { place, items } = await ask("complete", { texts: texts(), file, at });
        const { from, to } = rangeOf(context.state, place);
        const quoted = /["“„]/.test(context.state.sliceDoc(from, from + 1));
        if (!context.explicit && quoted && from + 1 === to && context.pos > to) return null;
        const beyond = to - context.pos;
        return {
          from: from + Number(quoted),
          options: items.map((item) => ({
            label: item.label,
            detail: item.what,
            info: item.text ? () => h("p", {}, prose(item.text)) : undefined,
            boost: item.role === "keyword" ? -1 : 0,
            apply: (view, _, start, end) => {
              const changes = { from: start - Number(quoted), to: end + beyond, insert: item.insert };
              view.dispatch({ changes, selection: { anchor: changes.from + item.insert.length }, userEvent: "input.complete" });
            },
          })),
          validFor: quoted ? /^[^"]*$/ : /^[\p{L}\d_]*$/u,
        };
      },
    ],
  });

  const hover = cm.hoverTooltip(async (view, pos) => {
    const about = await ask("hover", { texts: texts(), file, at: positionOf(view.state, pos) });
    if (!about) return null;
    const dom = h("div", { className: "about" }, about.text && h("p", {}, prose(about.text)), h("pre", {}, about.source), h("small", {}, about.where));
    return { pos, create: () => ({ dom }) };
  });
  return [completion, hover];
}

/** Underlines those of the problems that lie in a file. @param {EditorView} view @param {string} file @param {Problem[]} problems */
export function mark(view, file, problems) {
  const marks = problems.flatMap(({ place, severity, message, help, fix }) => {
    if (place?.file !== file) return [];
    /** @param {EditorView} view @param {number} from @param {number} to */
    const apply = (view, from, to) => view.dispatch({ changes: { from, to, insert: fix ?? "" } });
    return {
      ...rangeOf(view.state, place),
      severity: severity === "note" ? /** @type {const} */ ("info") : severity,
      message: `${message} ${help}`.replaceAll("`", ""),
      renderMessage: () => h("span", {}, h("b", {}, prose(message)), prose(` ${help}`)),
      actions: fix === null ? [] : [{ name: "Mend it", apply }],
    };
  });
  view.dispatch(cm.setDiagnostics(view.state, marks));
}
