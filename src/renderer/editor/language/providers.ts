import { monaco } from '../monaco.ts';
import { registerActions } from './actions.ts';
import { colouring, folding, highlighting, hinting, hovering, signatures } from './reading.ts';
import { completion, fixes, formatting, registerFixCommand, renaming } from './writing.ts';

/** Connects Monaco to the editor queries of the analysis. */
export function provideReplicode(): void {
  const { languages } = monaco;
  languages.registerDocumentRangeSemanticTokensProvider('replicode', colouring);
  languages.registerInlayHintsProvider('replicode', hinting);
  languages.registerHoverProvider('replicode', hovering);
  languages.registerSignatureHelpProvider('replicode', signatures);
  languages.registerDocumentHighlightProvider('replicode', highlighting);
  languages.registerFoldingRangeProvider('replicode', folding);
  languages.registerCompletionItemProvider('replicode', completion);
  languages.registerCodeActionProvider('replicode', fixes);
  languages.registerRenameProvider('replicode', renaming);
  languages.registerDocumentFormattingEditProvider('replicode', formatting);
  registerFixCommand();
  registerActions();
}
