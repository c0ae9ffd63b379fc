import type { CommandInfo } from './command-info.ts';

export const AUTHORING_COMMANDS = {
  showInspector: { menu: 'View', title: 'Show Inspector' },
  newEntity: { menu: 'Graph', title: 'New Entity' },
  newAttribute: { menu: 'Graph', title: 'New Attribute' },
  newCommand: { menu: 'Graph', title: 'New Command' },
  newState: { menu: 'Graph', title: 'New State' },
  newModel: { menu: 'Graph', title: 'New Model' },
  newProgram: { menu: 'Graph', title: 'New Program' },
  newDrive: { menu: 'Graph', title: 'New Drive' },
  newInitialValue: { menu: 'Graph', title: 'New Initial Value' },
  newEffect: { menu: 'Graph', title: 'New Effect' },
  newGroup: { menu: 'Graph', title: 'New Group' },
  connectNode: { menu: 'Graph', title: 'Connect the Selection' },
  renameNode: { menu: 'Graph', title: 'Rename the Selection' },
  duplicateNode: { menu: 'Graph', title: 'Duplicate the Selection' },
  moveNode: { menu: 'Graph', title: 'Move the Selection to a Group' },
  deleteNode: { menu: 'Graph', title: 'Delete the Selection' },
  promoteNode: { menu: 'Graph', title: 'Promote the Learned Node' },
  undoLatest: { menu: 'Graph', title: 'Take Back the Latest Change in Any File' },
  redoLatest: { menu: 'Graph', title: 'Make That Change Again' },
} as const satisfies Record<string, CommandInfo>;
