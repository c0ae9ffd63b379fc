/** What the settings on load, and on what is done about it, mean. */
export const LOAD_NOTES = {
  capacity: ['Under load', "The units of work that fit in a second of the agent's time, on the budgeted clock."],
  countermeasures: [
    'Under load',
    'Fixed levels, from 0 to 4, of learning, activation, saliency, horizon and drives, such as {"drives": 2}.',
  ],
  meta_controller: [
    'Under load',
    'The countermeasures that the meta-controller may use: any of learning, activation, saliency, horizon and drives.',
  ],
  compaction: ['Under load', 'A stable path of strong models is replaced by one generator, until the context changes.'],
} as const;
