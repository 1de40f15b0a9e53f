import { readdirSync } from 'node:fs'
import ts from 'typescript'

const ROOT = `${process.cwd().replaceAll('\\', '/')}/`

/** Stands for a value that is known only at run time. */
const HOLE = '{}'

/** The constructors and functions whose text a screen can show, each with the position of that argument. */
const SINKS = { ApiError: 2, ImportError: 1, CallFailure: 0, RefusedAddress: 0, BadValue: 0, unreadable: 0 }

/** These answer plugins and the terminal, or pass on a message that is found elsewhere. */
const UNSEEN = /^server\/(edges\/(wakatime|cli)\/|platform\/(reads\/|http\/(metrics|validation)\.ts))/

/** The files whose messages follow a field's name. */
const CHECKS = /^(src\/shared\/api\/|server\/features\/heartbeats\/(read-item|field-reader)\.ts)/

/** In these files all prose is for a screen: why a line of an export is rejected, and which days an import lacks. */
const REPORTS = /^server\/.*\/(export|restore|restore-export|missing-days|other-kinds)\.ts$/

/**
 * Reads the source for every English text that the server can send to a screen. It follows constants,
 * conditions and helpers' arguments, so `notFound('Goal')` yields "Goal not found". `untraced` lists the
 * expressions that stand for a whole text and could not be followed.
 */
export function findServerTexts() {
  const roots = ['server', 'src/shared'].flatMap(folder =>
    readdirSync(folder, { recursive: true })
      .filter(name => name.endsWith('.ts'))
      .map(name => `${folder}/${name}`),
  )
  // Names are resolved but never typed, so no library is loaded.
  const options = { noLib: true, noResolve: true, types: [], module: ts.ModuleKind.Preserve }
  const program = ts.createProgram(roots, options)
  const checker = program.getTypeChecker()
  const nodes = program.getSourceFiles().flatMap(file => (UNSEEN.test(pathOf(file)) ? [] : descendants(file)))
  const calls = nodes.filter(node => ts.isCallExpression(node) || ts.isNewExpression(node))
  const { textsOf, resultsOf } = createTracer(checker, calls)

  const describeIssue = program
    .getSourceFile('server/platform/http/validation.ts')
    .statements.find(statement => statement.name?.text === 'describeIssue')
  const faults = nodes.filter(hasField).map(node => assignedTo(/^reason$/, node))
  const phrases = [
    ...[...nodes.filter(isFieldPhrase), ...faults].flatMap(textsOf),
    ...resultsOf(describeIssue),
  ]
  const sentences = calls
    .filter(call => Object.hasOwn(SINKS, calleeName(call)))
    .flatMap(call => textsOf(call.arguments[SINKS[calleeName(call)]]))
  const parts = [...nodes.filter(isReportProse), ...nodes.map(rowPartOf)].flatMap(textsOf)
  return {
    texts: [...sentences, ...parts, ...combine([`${HOLE} `], phrases)].filter(hasWords),
    untraced: [...new Set(sentences.filter(text => !isText(text)))].map(
      node => `${pathOf(node)}: ${node.getText()}`,
    ),
  }
}

function createTracer(checker, calls) {
  const tracing = new Set()

  function declarationOf(node) {
    const symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node)
    const isImported = symbol && symbol.flags & ts.SymbolFlags.Alias
    return (isImported ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration
  }

  /** All the texts that an expression can yield. Where the trail ends, the node stands for its text. */
  function textsOf(node) {
    if (!node || tracing.has(node)) return []
    tracing.add(node)
    const texts = [...new Set(trace(node))]
    tracing.delete(node)
    return texts
  }

  function trace(node) {
    if (ts.isStringLiteralLike(node)) return [node.text]
    if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node)) return textsOf(node.expression)
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf)
    if (node.kind === ts.SyntaxKind.NullKeyword || node.text === 'undefined') return []
    if (ts.isTemplateExpression(node)) {
      const parts = node.templateSpans.flatMap(span => [textsOf(span.expression), [span.literal.text]])
      return parts.reduce(combine, [node.head.text])
    }
    if (ts.isBinaryExpression(node) && ['??', '||'].includes(node.operatorToken.getText()))
      return [node.left, node.right].flatMap(textsOf)
    if (isConcatenation(node)) return [node.left, node.right].map(textsOf).reduce(combine, [''])
    if (ts.isIdentifier(node)) return valuesOf(declarationOf(node)) ?? [node]
    if (entriesOf(node)) return entriesOf(node).flatMap(textsOf)
    if (ts.isCallExpression(node) && ts.isIdentifier(node.expression)) {
      const called = declarationOf(node.expression)
      const results = called && ts.isFunctionDeclaration(called) ? resultsOf(called) : [node]
      // A function that can return data, such as a name or its default, holds no message.
      if (results.every(isText)) return results
    }
    return [node]
  }

  /** For `TABLE[key]`, all the values of the table. */
  function entriesOf(node) {
    const table = node && ts.isElementAccessExpression(node) && declarationOf(node.expression)?.initializer
    return table && ts.isObjectLiteralExpression(table)
      ? table.properties.map(each => each.initializer)
      : undefined
  }

  function valuesOf(declaration) {
    if (declaration && ts.isVariableDeclaration(declaration) && declaration.initializer)
      return textsOf(declaration.initializer)
    if (declaration && ts.isBindingElement(declaration)) {
      const { elements, parent } = declaration.parent
      const tuples = entriesOf(parent.initializer)
      return tuples?.flatMap(tuple => textsOf(tuple.elements?.[elements.indexOf(declaration)]))
    }
    if (!declaration || !ts.isParameter(declaration)) return undefined
    const owner = declaration.parent
    const position = owner.parameters.indexOf(declaration)
    const callers = callersOf(
      ts.isConstructorDeclaration(owner) || ts.isArrowFunction(owner) ? owner.parent : owner,
    )
    const values = callers.flatMap(call => textsOf(call.arguments[position] ?? declaration.initializer))
    return callers.length > 0 ? values : undefined
  }

  function callersOf(declaration) {
    const name = declaration.name?.text
    return calls.filter(
      call => call.expression.text === name && declarationOf(call.expression) === declaration,
    )
  }

  function resultsOf(declaration) {
    const returns = descendants(declaration.body).filter(
      node => ts.isReturnStatement(node) && ts.findAncestor(node, ts.isFunctionLike) === declaration,
    )
    return returns.flatMap(statement => textsOf(statement.expression))
  }

  return { textsOf, resultsOf }
}

/** A check's message follows the field's name, so it is the only prose there that starts in lower case. */
function isFieldPhrase(node) {
  const text = ts.isTemplateExpression(node) ? node.head.text : ts.isStringLiteralLike(node) && node.text
  if (!text || !/^[a-z]+ /.test(text) || !CHECKS.test(pathOf(node))) return false
  return !ts.findAncestor(
    node,
    outer =>
      /^(summary|description)$/.test(outer.name?.text) ||
      (outer.expression?.name?.text === 'describe' && outer.arguments.pos <= node.pos),
  )
}

function isReportProse(node) {
  const isWritten = each =>
    ts.isStringLiteralLike(each) || ts.isTemplateExpression(each) || isConcatenation(each)
  if (!isWritten(node) || !REPORTS.test(pathOf(node)) || !/[a-z] | [a-z]/.test(node.getText())) return false
  const isTableAlias = /^\w+ as \w$/.test(node.text)
  return (
    !isTableAlias &&
    !ts.findAncestor(node.parent, outer => isWritten(outer) || ts.isTaggedTemplateExpression(outer))
  )
}

/** What an import's code assigns to a variable or a property whose name matches. */
function assignedTo(names, node) {
  if (!names.test((node.left ?? node).name?.text) || !pathOf(node).startsWith('server/edges/imports/'))
    return undefined
  return ts.isShorthandPropertyAssignment(node) ? node.name : (node.initializer ?? node.right)
}

/** A row's `place` and `reason`, and the numbered `name` of a day that has no date. */
function rowPartOf(node) {
  const name = assignedTo(/^name$/, node)
  if (name) return ts.isTemplateExpression(name) ? name : undefined
  return assignedTo(node.parent?.properties && !hasField(node) ? /^(place|reason)$/ : /^place$/, node)
}

/** A `reason` that stands beside a `field` follows the field's name. */
function hasField(node) {
  return node.parent?.properties?.some(property => property.name?.text === 'field')
}

function isConcatenation(node) {
  return node.operatorToken?.kind === ts.SyntaxKind.PlusToken
}

/** `super(…)` counts as a call of the class that is extended. */
function calleeName({ expression }) {
  if (expression.kind !== ts.SyntaxKind.SuperKeyword) return expression.text
  return ts.findAncestor(expression, ts.isClassLike).heritageClauses[0].types[0].expression.text
}

function isText(value) {
  return typeof value === 'string'
}

function hasWords(value) {
  return isText(value) && /[a-z]/i.test(value)
}

function combine(starts, ends) {
  const texts = new Set(ends.map(end => (isText(end) ? end : HOLE)))
  // A hole also stands for no text, and for a sum of values.
  if (texts.has(HOLE)) texts.delete('')
  return starts.flatMap(start => [...texts].map(end => (start + end).replaceAll(HOLE + HOLE, HOLE)))
}

function descendants(node, found = []) {
  found.push(node)
  node.forEachChild(child => void descendants(child, found))
  return found
}

function pathOf(node) {
  return node.getSourceFile().fileName.replace(ROOT, '')
}
