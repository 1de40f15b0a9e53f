import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import type { Calendar } from '../../../src/shared/timezone'
import type { Interval } from '../../time/rule/corrections'
import { fold } from '../../time/rule/names'
import { overlap, partsOutside, unite } from './intervals'

/** A period that an invoice covers, including days that had no time when it was issued. */
export interface Cover extends Interval {
  calendar: Calendar
  customer: string
}

/** A project's covers as one draft sees them. Customers are told apart by name, in any case. */
export class CustomerCovers {
  /** What is covered for the draft's customer. */
  readonly own: Interval[]
  /** What is covered for other customers only. */
  readonly others: Interval[]
  readonly all: Interval[]
  /** Where the draft takes late time from. */
  readonly taken: Interval[]

  constructor(
    private readonly covers: Cover[],
    { customer, includeLate, includeOtherLate }: InvoiceForm,
  ) {
    this.all = unite(covers)
    this.own = unite(covers.filter(cover => fold(cover.customer) === fold(customer.name)))
    this.others = this.all.flatMap(each => partsOutside(this.own, each))
    this.taken = unite([...(includeLate ? this.own : []), ...(includeOtherLate ? this.others : [])])
  }

  /** The customers for whom some of these instants are covered. */
  customersOf(parts: Interval[]): string[] {
    if (parts.length === 0) return []
    return this.covers.filter(cover => overlap([cover], parts)).map(cover => cover.customer)
  }
}
