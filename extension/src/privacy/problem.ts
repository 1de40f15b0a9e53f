/** Settings that cannot be understood might have been meant to hide something, so nothing is guessed. */
export class SettingsProblem extends Error {
  constructor(
    message: string,
    /** The file at fault. Undefined for the editor's own settings. */
    readonly file?: string,
  ) {
    super(message)
  }
}
