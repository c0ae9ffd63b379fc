/** What each piece of work costs, in units. A unit is about a microsecond in a process that has just started. */
export const WORK_COSTS = {
  /** One input is handed to one program, state or model. */
  reduction: 2,
  /** A timer, a deadline, a delayed injection, an update or a tick falls due. */
  event: 4,
  /** An object is made. This pays for its views and its end too. */
  object: 7,
  /** An update looks at a view. */
  view: 2,
  /** A program tries an input against a partial match, or a monitor weighs a fact. */
  match: 2,
  /** A simulation is set up. */
  simulation: 300,
  /** Its backward phase works on a goal. */
  subgoal: 15,
  /** Its search looks at a situation. */
  situation: 60,
  /** An extractor looks for a cause. */
  extraction: 500,
} as const;
