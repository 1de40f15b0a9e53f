import { Validator } from '@seriousme/openapi-schema-validator'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { fieldsOf } from '../../src/components/docs/reference/fields'
import { builtPages } from '../support/built-pages'
import { startStint } from '../support/stint'

async function readDocument() {
  const document = (await (await startStint()).get('/openapi.json')).body
  const operations = Object.values(document.paths).flatMap(Object.values)
  return { document, operations }
}

test('serves a valid OpenAPI 3.1 document', async () => {
  const validator = new Validator()
  expect(await validator.validate((await readDocument()).document)).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
})

test('gives every operation an id of its own, a tag, a summary and described answers', async () => {
  const { document, operations } = await readDocument()
  expect(new Set(operations.map(operation => operation.operationId)).size).toBe(operations.length)
  for (const { operationId, tags, summary, responses } of operations) {
    expect([tags.length, typeof summary], operationId).toEqual([1, 'string'])
    expect(
      Object.keys(responses).some(status => status < 400),
      operationId,
    ).toBe(true)
    expect(
      Object.values(responses).map(response => response.description),
      operationId,
    ).not.toContain('Default Response')
  }
  expect(document.paths['/api/v1/user/api-keys/{id}'].delete).toMatchObject({
    operationId: 'deleteUserApiKeysById',
    responses: {
      default: { content: { 'application/json': { schema: { $ref: '#/components/schemas/Failure' } } } },
    },
  })
  expect(document.paths['/api/v1/user/signin'].post['x-calls-per-minute']).toBe(20)
})

test('the reference has a section for every operation that the server documents', async () => {
  const { operations } = await readDocument()
  const sections = [...builtPages.values()].flatMap($ => $('.operation h2').toArray())
  expect(sections.map(({ attribs }) => attribs.id).sort()).toEqual(
    operations.map(({ operationId }) => operationId).sort(),
  )
})

test.each([
  [z.string().min(3).max(39), 'string', '3 to 39 characters.', []],
  [z.string().min(1), 'string', 'Not empty.', []],
  [z.int().describe('Whole milliseconds.'), 'integer', 'Whole milliseconds.', []],
  [z.int().min(0).max(5000).nullable(), 'integer or null', '0 to 5,000.', []],
  [z.enum(['a', 'b']).default('a'), 'string', 'One of `a`, `b`. Default `a`.', []],
  [z.literal(true), 'true', '', []],
  [z.iso.date(), 'date', '', []],
  [z.array(z.object({ id: z.string() })).max(9), 'list of object', 'Up to 9 items.', ['id']],
  [z.record(z.string(), z.object({ files: z.int() })), 'map of object', '', ['files']],
  [z.object({ id: z.string() }).nullable(), 'object or null', '', ['id']],
  [z.tuple([z.string(), z.literal(201)]), '[string, 201]', '', ['[0]', '[1]']],
  [z.union([z.object({ a: z.int() }), z.object({ b: z.int() })]), 'object', '', ['form 1', 'form 2']],
])('the reference words the type and limits of schema %#', (schema, type, notes, inside) => {
  const [field] = fieldsOf(z.toJSONSchema(z.object({ value: schema })))
  expect([field.type, field.notes, field.fields.map(({ name }) => name)]).toEqual([type, notes, inside])
})
