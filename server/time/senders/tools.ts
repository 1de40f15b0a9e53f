/** The editors and agents that Stint knows by name. Any other is placed by the grammar alone. */
export interface Tool {
  name: string
  /** `both` is an editor with an agent of its own. */
  kind: 'editor' | 'agent' | 'both'
}

/** Each entry is a tool's name, then its other spellings. Case, spaces and punctuation do not count. */
const SPELLINGS: Record<Tool['kind'], string[]> = {
  editor: [
    'VS Code|visual studio code',
    'IntelliJ IDEA|idea|intellij',
    'Sublime Text|sublime',
    'Neovim|nvim',
    'PyCharm|pycharm core',
    'Code - OSS',
    ...['VSCodium', 'code-server', 'Visual Studio', 'Android Studio', 'Xcode', 'Eclipse', 'TeXstudio'],
    ...['WebStorm', 'PhpStorm', 'GoLand', 'CLion', 'RubyMine', 'RustRover', 'DataGrip', 'Rider'],
    ...['Vim', 'Emacs', 'Helix', 'Kakoune', 'Micro', 'Kate', 'Nova', 'Godot', 'Unity', 'Obsidian'],
    ...['Blender', 'KiCad', 'KDevelop', 'Roblox Studio', 'Unreal Engine'],
    ...['Terminal', 'Bash', 'Zsh', 'Fish'],
  ],
  both: ['Antigravity|antigravity-ide', ...['Cursor', 'Windsurf', 'Kiro', 'Qoder', 'Trae', 'Zed', 'Warp']],
  agent: [
    'Claude Code|claude',
    'Gemini CLI|gemini',
    'GitHub Copilot|copilot',
    'Qwen Code|qwen',
    'Kimi Code|kimi',
    'Grok Build|grok',
    'Droid|factory droid',
    'Oh My Pi|omp',
    'Roo Code|roo',
    'Kilo Code|kilo',
    'CodeBuddy|codebuddy code',
    ...['Codex', 'OpenCode', 'Amp', 'Cline', 'Cody', 'Continue', 'Goose', 'Pi', 'Aider', 'Crush', 'Devin'],
    ...['Codebuff', 'CodeWhale', 'Forge', 'Hermes', 'IBM Bob', 'Mistral Vibe', 'OpenClaude', 'OpenClaw'],
    ...['LingTai', 'Mux', 'Open Design', 'QuickDesk', 'ZCode', 'Zerostack', 'Grok Bot', 'DeepSeek'],
  ],
}

/** Agents' spellings that their makers also give to models, so that only the version tells which is meant. */
const SHARED_WITH_MODELS = /^(claude|codex|gemini|qwen|kimi|grok|deepseek|hermes|nova)$/i

/** An agent adds the place where it runs to its name, as in `codex-cli` and `codex-vscode`. */
const SURFACE = /([-_ ](cli|tui|exec|agent|desktop|acp|sdk)|[-_](vscode|jetbrains))$/i

/** What an editor's editions and early builds add to its key, as in `ZedPreview` and `KiCad EDA 9.0`. */
const EDITION = /(insiders|preview|nightly|eap|engine|eda\d*|(ultimate|community|professional)(edition)?)$/

const TOOLS = new Map<string, Tool>(
  (['editor', 'both', 'agent'] as const).flatMap(kind =>
    SPELLINGS[kind].flatMap(entry => {
      const spellings = entry.split('|')
      const tool = { name: spellings[0] ?? entry, kind }
      return spellings.map(spelling => [keyOf(spelling), tool] as const)
    }),
  ),
)

export function toolOf(spelling: string): Tool | undefined {
  const exact = TOOLS.get(keyOf(spelling))
  if (exact) return exact
  const edition = TOOLS.get(keyOf(spelling).replace(EDITION, ''))
  if (edition && edition.kind !== 'agent') return edition
  const tool = TOOLS.get(keyOf(spelling.replace(SURFACE, '')))
  return tool && tool.kind !== 'editor' ? { name: tool.name, kind: 'agent' } : undefined
}

export function nameOf(spelling: string): string {
  return toolOf(spelling)?.name ?? capitalise(spelling)
}

/** An unknown agent, too, has one name wherever it runs. */
export function agentNameOf(spelling: string): string {
  return nameOf(toolOf(spelling) ? spelling : spelling.replace(SURFACE, '') || spelling)
}

export function hasSurface(spelling: string): boolean {
  return SURFACE.test(spelling)
}

export function isSharedWithModels(spelling: string): boolean {
  return SHARED_WITH_MODELS.test(spelling)
}

export function isSameTool(one: string, other: string): boolean {
  return keyOf(nameOf(one)) === keyOf(nameOf(other))
}

export function capitalise(name: string): string {
  return name.replace(/^[a-z](?![A-Z])/, letter => letter.toUpperCase())
}

export function keyOf(spelling: string): string {
  return spelling.toLowerCase().replace(/[-_. ]/g, '')
}
