// Completion, hover and marks for faults in the editor.

import { ask } from "../api.js";
import { h } from "../dom.js";
import * as cm from "../vendor/codemirror.js";
import { sabre } from "./language.js";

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

/** How a file is shown and typed in. @param {string} file @param {() => Texts} texts */
export function typing(file, texts) {
  const keys = [{ key: "Tab", run: cm.acceptCompletion }, cm.indentWithTab, ...cm.closeBracketsKeymap, ...cm.defaultKeymap];
  return [
    [cm.lintGutter(), cm.lineNumbers(), cm.highlightActiveLine(), cm.drawSelection(), cm.EditorView.lineWrapping],
    [cm.bracketMatching(), cm.closeBrackets(), cm.indentOnInput(), sabre, assistance(file, texts)],
    cm.keymap.of([...keys, ...cm.searchKeymap, ...cm.lintKeymap]),
    cm.EditorView.contentAttributes.of({ "aria-label": file }),
  ];
}

/** @param {string} file @param {() => Texts} texts */
function assistance(file, texts) {
  const completion = cm.autocompletion({
    icons: false,
    override: [
      async (context) => {
        if (!context.explicit && !context.matchBefore(/[\p{L}_.]$|(^|[^\d])"[^"]*$|: $/u)) return null;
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
            info: item.text || undefined,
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
    const dom = h("div", { className: "about" }, about.text && h("p", {}, about.text), h("pre", {}, about.source), h("small", {}, about.where));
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
      message: `${message} ${help}`,
      actions: fix === null ? [] : [{ name: "Mend it", apply }],
    };
  });
  view.dispatch(cm.setDiagnostics(view.state, marks));
}
