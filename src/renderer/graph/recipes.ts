/** What each form of the palette asks, and the gesture that its answers make. */
import { Group, Sparkles, Sprout, type LucideIcon } from 'lucide-react';
import type { Creation, Gesture, WorldGesture } from '../../engine/analysis/authoring/gesture.ts';
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import type { NodeKind } from '../../engine/analysis/graph/graph.ts';
import { attributeFact, commandFact, factOf, termsIn, type FactDraft, type FactKind } from './fact-draft.ts';

export type RecipeKind = (Creation | WorldGesture)['kind'];

export interface Answers {
  /** By the label of its question. */
  text(label: string): string;
  facts(label: string): readonly FactDraft[];
}

export interface FactQuestion {
  readonly label: string;
  /** The first is the usual one. */
  readonly kinds: readonly FactKind[];
  /** With `least`, rows can be added and removed. */
  readonly least?: number;
  readonly isAffirmed?: true;
}

interface TextQuestion {
  readonly label: string;
  readonly example: string;
  readonly initial?: string;
  /** The kinds of name that it completes. */
  readonly offers?: readonly Word['kind'][];
}

export type Question = FactQuestion | TextQuestion;

export interface Form {
  readonly hint: string;
  readonly questions: readonly Question[];
  gesture(answers: Answers): Gesture;
}

interface Recipe extends Form {
  readonly title: string;
  /** Whose colour it has, and whose icon unless it has its own. */
  readonly like: NodeKind;
  readonly icon?: LucideIcon;
}

const named = (example: string): Question => ({ label: 'Name', example });

function plain(kind: 'entity' | 'attribute' | 'group', example: string): Omit<Form, 'hint'> {
  return { questions: [named(example)], gesture: (answers) => ({ kind, name: answers.text('Name') }) };
}

function only(answers: Answers, label: string): FactDraft {
  return answers.facts(label)[0]!;
}

export const RECIPES: Readonly<Record<RecipeKind, Recipe>> = {
  entity: { title: 'Entity', like: 'entity', hint: 'A thing that facts can be about.', ...plain('entity', 'door') },
  attribute: {
    title: 'Attribute',
    like: 'sense',
    hint: 'What can be said of a thing, or a word for one of its values.',
    ...plain('attribute', 'status'),
  },
  command: {
    title: 'Command',
    like: 'command',
    hint: 'What the agent can do. An Effect says what that does in the world, and a Model what the agent expects.',
    questions: [named('unlock'), { label: 'Parameters', example: 'Thing Amount' }],
    gesture: (answers) => ({
      kind: 'command',
      name: answers.text('Name'),
      parameters: termsIn(answers.text('Parameters')),
    }),
  },
  state: {
    title: 'State',
    like: 'state',
    hint: 'Facts that hold together. A word with a capital is a variable, and an empty field matches anything.',
    questions: [named('is_locked'), { label: 'Fact', kinds: ['attribute', 'instance'], least: 1 }],
    gesture: (answers) => ({ kind: 'state', name: answers.text('Name'), members: answers.facts('Fact').map(factOf) }),
  },
  model: {
    title: 'Model',
    like: 'model',
    hint: 'What the agent expects. A word with a capital is a variable, and the value may be a formula, such as (+\u00a0Position\u00a0Step).',
    questions: [
      named('unlocking'),
      { label: 'Cause', kinds: ['command', 'attribute', 'instance'] },
      { label: 'Effect', kinds: ['attribute'] },
      { label: 'Delay', example: 'one frame' },
    ],
    gesture: (answers) => ({
      kind: 'model',
      name: answers.text('Name'),
      cause: factOf(only(answers, 'Cause')),
      effect: factOf(only(answers, 'Effect')),
      delay: answers.text('Delay') || undefined,
    }),
  },
  program: {
    title: 'Program',
    like: 'program',
    hint: 'Prints a message for each fact that matches. Change what it does in the Inspector.',
    questions: [
      named('watch'),
      { label: 'Input', kinds: ['attribute', 'command', 'instance'] },
      { label: 'Message', example: 'its name' },
    ],
    gesture: (answers) => ({
      kind: 'program',
      name: answers.text('Name'),
      input: only(answers, 'Input').name.trim() ? factOf(only(answers, 'Input')) : undefined,
      message: answers.text('Message') || undefined,
    }),
  },
  drive: {
    title: 'Drive',
    like: 'drive',
    hint: 'What the agent wants. It comes with the program that raises it in every frame.',
    questions: [
      named('way_out'),
      { label: 'Goal', kinds: ['attribute', 'instance'] },
      { label: 'Within', example: 'eight frames' },
    ],
    gesture: (answers) => ({
      kind: 'drive',
      name: answers.text('Name'),
      goal: factOf(only(answers, 'Goal')),
      within: answers.text('Within') || undefined,
    }),
  },
  'initial-value': {
    title: 'Initial Value',
    like: 'sense',
    icon: Sprout,
    hint: 'What is true in the simulated world at the start. The agent senses it in every frame.',
    questions: [{ label: 'At first', kinds: ['attribute'], isAffirmed: true }],
    gesture: (answers) => ({ kind: 'initial-value', ...attributeFact(only(answers, 'At first')) }),
  },
  effect: {
    title: 'Effect',
    like: 'program',
    icon: Sparkles,
    hint: 'What a command really does in the simulated world, whatever the agent expects.',
    questions: [
      { label: 'When', kinds: ['command'], isAffirmed: true },
      { label: 'Then', kinds: ['attribute'], isAffirmed: true },
      { label: 'Condition', kinds: ['attribute'], least: 0 },
    ],
    gesture: (answers) => ({
      kind: 'effect',
      when: commandFact(only(answers, 'When')),
      sets: attributeFact(only(answers, 'Then')),
      conditions: answers.facts('Condition').map(attributeFact),
    }),
  },
  group: {
    title: 'Group',
    like: 'fold',
    icon: Group,
    hint: 'A place of its own for states, models and programs. Its frame appears once you move something there.',
    ...plain('group', 'workshop'),
  },
};

export const RECIPE_KINDS = Object.keys(RECIPES).filter((kind): kind is RecipeKind => kind in RECIPES);
