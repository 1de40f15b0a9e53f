import { Validator } from '@seriousme/openapi-schema-validator'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { fieldsOf } from '../../src/components/docs/reference/fields'
import { agentBeats } from '../support/agents'
import { builtPages } from '../support/built-pages'
import { beat, beats } from '../support/heartbeats'
import { startStint, startWithUser } from '../support/stint'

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

test('the document allows the answers that no schema writes', async () => {
  const { stint, user } = await startWithUser()
  const { paths, components } = (await stint.get('/openapi.json')).body
  const usage = { ai_subscription_plan: 'max', ai_input_tokens: 5, ai_output_tokens: 1 }
  await user.send([...beats('10:00', 2, 60), ...agentBeats('11:00', 2, 60, 's-1', usage)])
  const { plugin } = user
  const slices = ['entity', 'language', 'branch', 'editor', 'os', 'machine', 'category']

  for (const [caller, method, address, status, payload] of [
    [plugin, 'get', '/users/{user}/heartbeats?date=today', 200],
    [plugin, 'get', '/users/{user}/heartbeats?date=never', 400],
    ...slices.map(slice => [plugin, 'get', `/users/{user}/durations?date=today&slice_by=${slice}`, 200]),
    [plugin, 'post', '/users/current/heartbeats', 400, { entity: 'a.ts' }],
    [plugin, 'post', '/users/current/heartbeats', 202, [beat('12:00')]],
    [user, 'get', '/reports?groupBy=project&format=csv', 200],
    [user, 'get', '/user/audit?format=csv', 200],
    [user, 'post', '/user/api-keys', 201, { name: 'Far', expiresAt: '9999-12-31T23:00:00Z' }],
    [user, 'post', '/user/api-keys', 400, { name: 'Too far', expiresAt: '9999-12-31T23:00:00-01:00' }],
  ]) {
    const answer = await caller[method](address.replace('{user}', 'current'), payload)
    expect(answer.status, address).toBe(status)
    const { responses } = paths[`/api/v1${address.split('?')[0]}`][method]
    const type = answer.headers['content-type'].split(';')[0]
    const schema = responses[status] ? responses[status].content[type].schema : components.schemas.Failure
    expect(z.fromJSONSchema(schema).safeParse(answer.body).error, address).toBeUndefined()
  }
})

test('a request with too long an address gets a failure of the usual shape, and a closed connection', async () => {
  const stint = await startStint()
  const answer = await fetch(`${await stint.listen()}/api/v1/health?${'x'.repeat(17_000)}`)
  expect([answer.status, answer.headers.get('connection')]).toEqual([431, 'close'])
  expect(await answer.json()).toMatchObject({
    success: false,
    code: 'too_large',
    message: 'The address and headers are larger than the limit of 16,384 bytes',
  })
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
