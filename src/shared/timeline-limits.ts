export const LANES_MAX = 40
/** Above this many stretches, a day's neighbouring stretches are joined across longer and longer pauses. */
export const STRETCHES_MAX = 600
export const REMOVALS_MAX = 200
export const STRETCH_HOURS_MAX = 48
export const STRETCH_NAMES_MAX = 100
export const AGENT_LANES_MAX = 100
/** For all of a day's agent lanes together. */
export const PROMPT_MARKS_MAX = 1000
/** A week's block names this many of its projects. */
export const BLOCK_PROJECTS_MAX = 5
/** On screen, a stretch bridges up to this many minutes of quick switching to other projects. */
export const SWITCH_MINUTES = 15
