/** Monaco's providers for what explains the text. Colours and hints are asked for only where the window looks. */
import { COLOUR_KINDS, COLOUR_MODIFIERS } from '../../../engine/analysis/editor/colour-legend.ts';
import { useAnalysis } from '../../analysis/analysis.ts';
import { ask } from '../../analysis/ask.ts';
import { monaco, rangeOf } from '../monaco.ts';
import { offsetsOf } from './writing.ts';

/** What a name means can change with another file, or when a Masterplan takes the file in. */
const onDidChange: monaco.IEvent<void> = (listener) => ({
  dispose: useAnalysis.subscribe((state, previous) => state.checked !== previous.checked && listener()),
});

export const colouring: monaco.languages.DocumentRangeSemanticTokensProvider = {
  onDidChange,
  getLegend: () => ({ tokenTypes: [...COLOUR_KINDS], tokenModifiers: [...COLOUR_MODIFIERS] }),
  async provideDocumentRangeSemanticTokens(model, range, token) {
    const data = await ask({ model, token }, 'colours', ...offsetsOf(model, range));
    return data && { data: Uint32Array.from(data) };
  },
};

export const hinting: monaco.languages.InlayHintsProvider = {
  onDidChangeInlayHints: onDidChange,
  async provideInlayHints(model, range, token) {
    const found = (await ask({ model, token }, 'hints', ...offsetsOf(model, range))) ?? [];
    const hints = found.map(({ line, column, text, side, markdown }) => ({
      position: { lineNumber: line, column },
      label: text,
      tooltip: markdown === '' ? undefined : { value: markdown },
      paddingLeft: side === 'after',
      paddingRight: side === 'before',
    }));
    return { hints, dispose: () => undefined };
  },
};

export const hovering: monaco.languages.HoverProvider = {
  async provideHover(model, position, token) {
    const found = await ask({ model, token }, 'hover', model.getOffsetAt(position));
    return found && { range: rangeOf(found), contents: [{ value: found.markdown }] };
  },
};

export const signatures: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: [' ', '['],
  signatureHelpRetriggerCharacters: [')', ']'],
  async provideSignatureHelp(model, position, token) {
    const found = await ask({ model, token }, 'signature', model.getOffsetAt(position));
    if (found === undefined) return undefined;
    const parameters = found.members.map(({ start, end, markdown }): monaco.languages.ParameterInformation => {
      return { label: [start, end], documentation: markdown === '' ? undefined : { value: markdown } };
    });
    const signature = {
      label: found.label,
      parameters,
      documentation: found.markdown ? { value: found.markdown } : undefined,
    };
    return {
      value: { signatures: [signature], activeSignature: 0, activeParameter: found.active },
      dispose: () => undefined,
    };
  },
};

export const highlighting: monaco.languages.DocumentHighlightProvider = {
  async provideDocumentHighlights(model, position, token) {
    const places = await ask({ model, token }, 'highlights', model.getOffsetAt(position));
    return places?.map((place) => ({ range: rangeOf(place) }));
  },
};

export const folding: monaco.languages.FoldingRangeProvider = {
  async provideFoldingRanges(model, _, token) {
    return (await ask({ model, token }, 'folds'))?.map(({ line, endLine, kind }) => {
      return { start: line, end: endLine, kind: kind && monaco.languages.FoldingRangeKind.fromValue(kind) };
    });
  },
};
