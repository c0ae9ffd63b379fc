/**
 * The commands that may lead into other files. Monaco's own need a model of every file that they show, and here only an
 * open file has one.
 */
import { COMMANDS, type CommandId } from '../../../protocol/commands.ts';
import type { Problem } from '../../analysis/analyse.ts';
import { ask } from '../../analysis/ask.ts';
import { askOfCursor } from '../../explain/actions.ts';
import { showReferences } from '../../search/search.ts';
import { notify } from '../../shell/notices.ts';
import { currentPath, documentAt } from '../../workspace/workspace.ts';
import { reveal, theEditor } from '../editor.ts';
import { monaco, rangeOf, type TextModel } from '../monaco.ts';
import { carryOut } from './apply-changes.ts';

type Action = (model: TextModel, offset: number) => Promise<void>;

const goToDefinition: Action = async (model, offset) => {
  const jump = await ask({ model }, 'definition', offset);
  if (jump === undefined) notify('info', 'There is no known name here.');
  else await reveal(jump.to);
};

const findReferences: Action = async (model, offset) => {
  const references = (await ask({ model }, 'references', offset)) ?? [];
  if (references.length === 0) notify('info', 'There is no known name here.');
  else showReferences(references);
};

const deriveGuards: Action = async (model, offset) => {
  await carryOut(() => ask({ model }, 'deriveGuards', offset));
};

function atCursor(action: Action): () => Promise<void> {
  return async () => {
    const [model, position] = [theEditor()?.getModel(), theEditor()?.getPosition()];
    theEditor()?.focus();
    if (model && position) await action(model, model.getOffsetAt(position));
  };
}

export const EDITOR_ACTIONS = {
  goToDefinition: atCursor(goToDefinition),
  findReferences: atCursor(findReferences),
  deriveGuards: atCursor(deriveGuards),
};

/** Gives them their keys in the editor, and a place in its context menu. */
export function registerActions(): void {
  const { KeyCode, KeyMod } = monaco;
  const add = (
    id: CommandId,
    run: () => void | Promise<void>,
    contextMenuGroupId: string,
    ...keybindings: number[]
  ): void => {
    monaco.editor.addEditorAction({
      id,
      label: COMMANDS[id].title,
      run,
      keybindings,
      contextMenuGroupId,
      precondition: 'editorLangId == replicode',
    });
  };
  add('goToDefinition', EDITOR_ACTIONS.goToDefinition, 'navigation', KeyCode.F12);
  add('findReferences', EDITOR_ACTIONS.findReferences, 'navigation', KeyMod.Shift | KeyCode.F12);
  add('deriveGuards', EDITOR_ACTIONS.deriveGuards, '1_modification');
  add('why', () => askOfCursor('why'), '0_explain', KeyMod.Alt | KeyCode.KeyY);
  add('whyNot', () => askOfCursor('why-not'), '0_explain', KeyMod.Shift | KeyMod.Alt | KeyCode.KeyY);
  // In a snippet, Tab moves on from a name that is complete, where it would first accept that very name.
  const when = 'inSnippetMode && hasNextTabstop && suggestWidgetVisible && !suggestionMakesTextEdit';
  monaco.editor.addKeybindingRule({ keybinding: KeyCode.Tab, command: 'jumpToNextSnippetPlaceholder', when });
  monaco.editor.onDidCreateEditor(linkNames);
  // The context menu opens beside the editor's own element, where only this class gives it the theme's colours.
  monaco.editor.onDidCreateEditor((editor) => editor.getContainerDomNode().classList.add('monaco-component'));
}

/** With Ctrl or ⌘ held, a name is a link to its definition. */
function linkNames(editor: monaco.editor.ICodeEditor): void {
  let underline: monaco.editor.IEditorDecorationsCollection | undefined;
  let latest: unknown;
  const jumpAt = async (mouse: monaco.editor.IEditorMouseEvent): ReturnType<typeof ask<'definition'>> => {
    const { event, target } = mouse;
    const model = editor.getModel();
    const isOnText = target.type === monaco.editor.MouseTargetType.CONTENT_TEXT;
    if (!(event.ctrlKey || event.metaKey) || !isOnText || model?.getLanguageId() !== 'replicode') return undefined;
    return ask({ model }, 'definition', model.getOffsetAt(target.position));
  };
  editor.onMouseMove((mouse) => {
    latest = mouse;
    void jumpAt(mouse).then((jump) => {
      if (latest !== mouse) return;
      underline ??= editor.createDecorationsCollection();
      underline.set(jump ? [{ range: rangeOf(jump.from), options: { inlineClassName: 'name-link' } }] : []);
    });
  });
  editor.onKeyUp(() => underline?.clear());
  editor.onMouseUp((mouse) => {
    if (mouse.event.leftButton) void jumpAt(mouse).then((jump) => jump && reveal(jump.to));
  });
}

/** Applies the best fix of a problem in the list. */
export async function mend(problem: Problem): Promise<void> {
  await reveal(problem);
  const model = documentAt(currentPath(problem.file))?.model;
  if (model === undefined) return;
  const offset = model.getOffsetAt({ lineNumber: problem.line, column: problem.column });
  await carryOut(async () => {
    const offered = await ask({ model }, 'actions', offset, offset);
    const fix = offered?.find(({ title, mends }) => title === problem.fix && mends?.column === problem.column);
    return fix ?? { refusal: 'That fix no longer applies.' };
  });
}
