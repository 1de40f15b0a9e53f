import { RECORD_MAX_CHARACTERS } from './limits'

export const LINE_BREAK = /\r\n|\n|\r/

/** Further blank lines in a row are only counted. No row of a table can span as many. */
const BLANK_RUN_MAX = 32

export interface Line {
  number: number
  /** Null if the line is over the limit. */
  text: string | null
}

export class LineSplitter {
  private number = 1
  private unfinished: string | null = ''
  private blankRun = 0
  private endedInReturn = false;

  *read(text: string): Generator<Line> {
    if (text === '') return
    const pieces = (this.endedInReturn && text.startsWith('\n') ? text.slice(1) : text).split(LINE_BREAK)
    this.endedInReturn = text.endsWith('\r')
    const last = pieces.pop() ?? ''
    for (const piece of pieces) {
      this.append(piece)
      this.blankRun = this.unfinished?.trim() === '' ? this.blankRun + 1 : 0
      const line = this.end()
      if (this.blankRun <= BLANK_RUN_MAX) yield line
    }
    this.append(last)
  }

  /** Ends the current line. After the last text, that is whatever follows the last line break. */
  end(): Line {
    const line = { number: this.number++, text: this.unfinished }
    this.unfinished = ''
    return line
  }

  private append(piece: string): void {
    if (this.unfinished === null) return
    this.unfinished =
      this.unfinished.length + piece.length > RECORD_MAX_CHARACTERS ? null : this.unfinished + piece
  }
}
