/** What the three forms about invoices share. A field is named by its path in the request. */
import { atom } from 'nanostores'
import { $locale } from '../../i18n/locale'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Party, Terms } from '../../shared/api/invoice-form'
import { decimalsOf } from '../../shared/currencies'
import {
  AMOUNT_MAX,
  DUE_DAYS,
  EXCHANGE_RATE,
  ROUND_UP_MINUTES_MAX,
  TAX_RATE_DECIMALS,
  TAX_RATE_MAX,
} from '../../shared/invoice-limits'
import { COST_CURRENCY, parseDecimal } from '../../shared/money'
import { createAction } from '../core/action'
import { RequestError } from '../core/api'
import { explain } from '../core/feedback'

export type Values = Partial<Record<string, string>>

/** A switch's value. Off is the empty text. */
export function switchValue(isOn = false): string {
  return isOn ? 'on' : ''
}

export function needsExchangeRate({ includeAgentCost, currency }: Values): boolean {
  return Boolean(includeAgentCost) && currency !== COST_CURRENCY
}

/** Turns typed text into a request, and notes what is wrong with it. */
export class FormReader {
  readonly problems: Values = {}

  constructor(private readonly values: Values) {}

  text(name: string): string {
    return this.values[name]?.trim() ?? ''
  }

  required(name: string): string {
    if (this.text(name) === '') this.problems[name] = $invoicesText.get().required
    return this.text(name)
  }

  /** Empty, or one or more addresses. Only the screen checks this, as the API has always taken any text. */
  email(name: string): string {
    const addresses = this.text(name)
      .split(/\s*[,;]\s*/)
      .filter(Boolean)
    if (!addresses.every(address => /^[^\s@]+@[^\s@]+$/.test(address)))
      this.problems[name] = $invoicesText.get().badEmail
    return this.text(name)
  }

  date(name: string): string {
    const date = this.text(name)
    const isValid = /^\d{4}-\d\d-\d\d$/.test(date) && date >= '1970' && date < '2100'
    if (!isValid) this.problems[name] = $invoicesText.get().badDate
    return date
  }

  /** An empty field is 0. */
  number(name: string, max: number, { min = 0, decimals = 0 } = {}): number {
    const [text, locale] = [$invoicesText.get(), $locale.get()]
    const value = (parseDecimal(this.text(name) || '0', decimals, locale) ?? NaN) / 10 ** decimals
    if (Number.isNaN(value)) {
      const example = { example: typed(12.5), decimals: String(decimals) }
      this.problems[name] = decimals === 0 ? text.badWholeNumber : text.badNumber(example)
    } else if (value < min || value > max) {
      this.problems[name] = text.outOfRange({ min: typed(min), max: max.toLocaleString(locale) })
    }
    return value
  }

  /** In minor units of the form's currency. */
  amount(name: string): number {
    const decimals = decimalsOf(this.text('currency'))
    return Math.round(this.number(name, AMOUNT_MAX / 10 ** decimals, { decimals }) * 10 ** decimals)
  }

  party(prefix = ''): Party {
    return {
      name: this.required(`${prefix}name`),
      email: this.email(`${prefix}email`),
      phone: this.text(`${prefix}phone`),
      address: this.text(`${prefix}address`),
      taxId: this.text(`${prefix}taxId`),
    }
  }

  terms(): Terms {
    this.required('hourlyRate')
    return {
      currency: this.text('currency'),
      hourlyRate: this.amount('hourlyRate'),
      taxRate: this.number('taxRate', TAX_RATE_MAX, { decimals: TAX_RATE_DECIMALS }),
      roundUpMinutes: this.number('roundUpMinutes', ROUND_UP_MINUTES_MAX),
      dueDays: this.number('dueDays', DUE_DAYS.max),
      ...this.agentTerms(),
    }
  }

  private agentTerms(): Partial<Terms> {
    const terms: Partial<Terms> = {}
    if (this.text('includeAgentHours')) {
      this.required('agentHourlyRate')
      terms.agentHourlyRate = this.amount('agentHourlyRate')
    }
    if (this.text('includeAgentCost')) terms.includeAgentCost = true
    if (needsExchangeRate(this.values) && this.required('exchangeRate'))
      terms.exchangeRate = this.number('exchangeRate', EXCHANGE_RATE.max, EXCHANGE_RATE)
    return terms
  }
}

export class FormStore {
  readonly $values = atom<Values>({})
  readonly $problems = atom<Values>({})
  private readonly action = createAction()
  readonly $isBusy = this.action.$isBusy

  fill(values: Values): void {
    this.$values.set(values)
    this.$problems.set({})
  }

  edit(change: Values): void {
    this.$values.set({ ...this.$values.get(), ...change })
    this.clearProblems(...Object.keys(change))
  }

  clearProblems(...names: string[]): void {
    const others = Object.entries(this.$problems.get()).filter(([name]) => !names.includes(name))
    this.$problems.set(Object.fromEntries(others))
  }

  async submit<Body>(read: (reader: FormReader) => Body, send: (body: Body) => Promise<void>): Promise<void> {
    const reader = new FormReader(this.$values.get())
    const body = read(reader)
    this.$problems.set(reader.problems)
    if (Object.keys(reader.problems).length > 0) return
    const sendAndShowProblem = (): Promise<void> =>
      send(body).catch((error: unknown) => {
        if (!(error instanceof RequestError) || error.failure.field === undefined) throw error
        this.$problems.set({ [error.failure.field]: describe(error) })
      })
    await this.action.run(sendAndShowProblem, $invoicesText.get().failed)
  }
}

function describe(error: RequestError): string {
  const text = $invoicesText.get()
  const isDiscount = error.failure.field === 'discount'
  return explain(error, {
    conflict: text.nameTaken,
    ...(isDiscount && { invalid_input: text.discountTooLarge }),
  })
}

export function typed(value: number, minimumFractionDigits = 0): string {
  const digits = { minimumFractionDigits, maximumFractionDigits: EXCHANGE_RATE.decimals }
  return value.toLocaleString($locale.get(), { useGrouping: false, ...digits })
}

export function typedAmount(amount: number, currency: string): string {
  return typed(amount / 10 ** decimalsOf(currency), decimalsOf(currency))
}

export function partyValues({ name, email, phone, address, taxId }: Party, prefix = ''): Values {
  const fields = Object.entries({ name, email, phone, address, taxId })
  return Object.fromEntries(fields.map(([field, value]) => [prefix + field, value]))
}

export function termsValues(terms?: Terms): Values {
  const { currency = 'USD', taxRate = 0, roundUpMinutes = 0, dueDays = DUE_DAYS.default } = terms ?? {}
  const { agentHourlyRate, includeAgentCost, exchangeRate } = terms ?? {}
  return {
    currency,
    hourlyRate: terms ? typedAmount(terms.hourlyRate, currency) : '',
    taxRate: typed(taxRate),
    roundUpMinutes: typed(roundUpMinutes),
    dueDays: typed(dueDays),
    includeAgentHours: switchValue(agentHourlyRate !== undefined),
    agentHourlyRate: agentHourlyRate === undefined ? '' : typedAmount(agentHourlyRate, currency),
    includeAgentCost: switchValue(includeAgentCost),
    exchangeRate: exchangeRate === undefined ? '' : typed(exchangeRate),
  }
}
