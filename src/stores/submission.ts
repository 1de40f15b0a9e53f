import { atom, type WritableAtom } from 'nanostores'
import { RequestError } from './api'
import { showError } from './feedback'

export interface Submission {
  $isBusy: WritableAtom<boolean>
  /** Why the last try failed, for the form to show where it can be mended. */
  $error: WritableAtom<RequestError | null>
  /** Ignored while busy. `describe` words the toast of a failure. */
  run: (work: () => Promise<void>, describe: (error: RequestError) => string) => Promise<void>
}

/** Like `attempt`, for a form that keeps the cause of a failure on screen after the toast has gone. */
export function createSubmission(): Submission {
  const $isBusy = atom(false)
  const $error = atom<RequestError | null>(null)
  return {
    $isBusy,
    $error,
    async run(work, describe) {
      if ($isBusy.get()) return
      $isBusy.set(true)
      $error.set(null)
      try {
        await work()
      } catch (error) {
        if (!(error instanceof RequestError)) throw error
        $error.set(error)
        showError(describe(error))
      } finally {
        $isBusy.set(false)
      }
    },
  }
}
