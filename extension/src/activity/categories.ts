import type { Category, Place } from './activity'

export type TaskCategory = Extract<Category, 'building' | 'running tests'>

const TEST_FOLDER = /(^|[\\/])(tests?|specs?|__tests__|testdata)[\\/]/i
const TEST_FILE = /([._](test|spec)\.[^\\/]+|(^|[\\/])test_[^\\/]+|[a-z]Tests?\.\w+)$/

export function categoryOfFile({ path, workspaceFolder }: Place): Category {
  // Folders above the workspace say nothing about the file: a whole project may live under ~/tests.
  const inside = workspaceFolder !== undefined && path.startsWith(workspaceFolder)
  const isTest = TEST_FILE.test(path) || (inside && TEST_FOLDER.test(path.slice(workspaceFolder.length)))
  return isTest ? 'writing tests' : 'coding'
}

export function categoryOfTask(name: string, groupId: string | undefined): TaskCategory {
  const isTest = groupId === undefined ? /\btests?\b/i.test(name) : groupId === 'test'
  return isTest ? 'running tests' : 'building'
}
