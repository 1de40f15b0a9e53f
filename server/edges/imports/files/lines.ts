import { RECORD_MAX_CHARACTERS } from './limits'

export const LINE_BREAK = /\r\n|\n|\r/

/** Further blank lines in a row are only counted. No row of a table can span as many. */
const BLANK_RUN_MAX = 32
/** A line without this is blank, or a table's row of empty cells. */
const CONTENT = /[^\s,;|"]/
const [CR, LF] = [13, 10]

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
    const fresh = this.endedInReturn && text.startsWith('\n') ? text.slice(1) : text
    this.endedInReturn = text.endsWith('\r')
    const pieces = this.skipBlank(fresh).split(LINE_BREAK)
    const last = pieces.pop() ?? ''
    for (const piece of pieces) {
      this.append(piece)
      this.blankRun = isBlank(this.unfinished) ? this.blankRun + 1 : 0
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

  /** Counts the lines of a text that only continues a long blank run, which is far quicker than splitting it. */
  private skipBlank(text: string): string {
    if (this.blankRun < BLANK_RUN_MAX || !isBlank(this.unfinished) || !isBlank(text)) return text
    let restAt = 0
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index)
      if (code !== LF && (code !== CR || text.charCodeAt(index + 1) === LF)) continue
      this.number++
      restAt = index + 1
    }
    if (restAt > 0) this.unfinished = ''
    return text.slice(restAt)
  }

  private append(piece: string): void {
    if (this.unfinished === null) return
    this.unfinished =
      this.unfinished.length + piece.length > RECORD_MAX_CHARACTERS ? null : this.unfinished + piece
  }
}

function isBlank(text: string | null): boolean {
  return text !== null && !CONTENT.test(text)
}
