import { describe, expect, test } from 'vitest'
import { agentOf, parseUserAgent } from '../../server/time/senders/user-agent'
import { USER_AGENT_MAX } from '../../src/shared/api/heartbeats'

test.each([
  [
    'wakatime/v1.118.3 (darwin-24.3.0-arm64) go1.24.2 vscode/1.101.2 vscode-wakatime/25.0.6',
    'VS Code',
    'macOS',
  ],
  [
    'wakatime/v2.9.1 (windows-10.0.26100.3915-x86_64) go1.25.6 cursor/1.99.4 vscode-wakatime/30.1.0',
    'Cursor',
    'Windows',
  ],
  [
    'wakatime/v1.112.0 (linux-6.6.75.1-microsoft-standard-WSL2-x86_64) go1.23.5 neovim/1004 vim-wakatime/11.2.0',
    'Neovim',
    'WSL',
  ],
  ['wakatime/v1.98.2 (linux-6.8.0-41-generic-unknown) go1.22.4 emacs-wakatime/1.0.2', 'Emacs', 'Linux'],
  [
    'wakatime/13.0.5 (Windows-10-10.0.18363-SP0) Python3.8.2.final.0 PyCharm/2020.1.2 PyCharm-wakatime/12.0.4',
    'PyCharm',
    'Windows',
  ],
  [
    'wakatime/1.140.0 (linux-6.17.3-arch1-1-unknown) go1.25.4 helix/25.01.1 (9c2e41d0) wakatime-ls/0.2.1 helix-wakatime/0.2.1',
    'Helix',
    'Linux',
  ],
  ['wakatime/v1.127.0 (darwin-24.5.0-arm64) go1.24.4 Figma/125.4.9 macos-wakatime/5.26.1', 'Figma', 'macOS'],
  ['Firefox/141.0 linux_x86-64 firefox-wakatime/4.1.0', 'Firefox', 'Linux'],
  ['(Windows) vscode/1.104.1 vscode-wakatime/30.2.0', 'VS Code', 'Windows'],
  [
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Edg/140.0 win_x86-64 edge-wakatime/4.1.0',
    'Edge',
    'Windows',
  ],
  [
    'wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 Android Studio/ Android Studio-wakatime/unknown',
    'Android Studio',
    'Linux',
  ],
  ['wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 Unknown/0', 'Unknown', 'Linux'],
  ['stint/0.1.0 (win32-10.0.26100-x64) code-server/1.114.0 vscode-stint/0.1.0', 'code-server', 'Windows'],
  ['wakatime/0.1.0 (Windows-11-AMD64) Python/3.12.10 VS Code/1.90.0', 'VS Code', 'Windows'],
  ['Python/3.12 aiohttp/3.9.1', 'Python', 'Unknown'],
  ['', 'Unknown', 'Unknown'],
  // Systems
  ['(Chrome OS) vscode/1.104.1 vscode-wakatime/30.2.0', 'VS Code', 'ChromeOS'],
  ['Mozilla/5.0 (X11; CrOS x86_64 16181.61.0) Chrome/140.0 chrome-wakatime/4.1.0', 'Chrome', 'ChromeOS'],
  ['Mozilla/5.0 (Linux; Android 14) Chrome/140.0 EdgA/140.0 chrome-wakatime/4.1.0', 'Edge', 'Android'],
  ['wakatime/v2.9.1 (linux-6.1.75-android14-aarch64) go1.25.6 vim/9 vim-wakatime/11.2.0', 'Vim', 'Android'],
  ['(iPad) vscode/1.104.1 vscode-wakatime/30.2.0', 'VS Code', 'iOS'],
  ['wakatime/2 (Win10-custom) Kate/24.08', 'Kate', 'Windows'],
  ['wakatime/2 (Arch Linux) Kate/24.08', 'Kate', 'Linux'],
  ['wakatime/v2.9.1 (redox-0.9-x86_64) go1.25.6 Kate/24.08', 'Kate', 'Redox'],
  ['wakatime/unknown Kate/unknown (gentoo)', 'Kate', 'Gentoo'],
  ['Android Studio/2025.1', 'Android Studio', 'Unknown'],
  ['wakatime/2 (Rust Client)', 'Unknown', 'Unknown'],
  ['wakatime/2 (web) web QuillPro/3.1.2 quill-wakatime/1.0.0', 'QuillPro', 'Unknown'],
  ['quill-wakatime-plugin_Firefox/141.0 Windows_NT_10.0 quill-wakatime/1.0.0', 'Quill', 'Windows'],
  // An editor in an odd place
  ['Linux/Godot', 'Godot', 'Linux'],
  ['Darwin Xcode', 'Xcode', 'macOS'],
  ['Sublime Text', 'Sublime Text', 'Unknown'],
  ['wakatime/2 (Rider/2025.1)', 'Rider', 'Unknown'],
  ['wakatime/2 (Blender-4.2.0) octocat/blender-wakatime', 'Blender', 'Unknown'],
  ['some words', 'Unknown', 'Unknown'],
  // Names from a heartbeat's own fields
  ['curl/8.5.0 (editor="nvim") (os="darwin")', 'Neovim', 'macOS'],
  ['(linux) vim/9 (editor="Quill (beta) 2/3")', 'Quill (beta) 2/3', 'Linux'],
  ['vim/9 (os="Plan 9")', 'Vim', 'Plan 9'],
])('%s', (userAgent, editor, operatingSystem) => {
  expect(parseUserAgent(userAgent)).toEqual({ editor, operatingSystem, agent: null, model: null })
})

const CLI = 'wakatime/v2.21.0 (darwin-25.1.0-arm64) go1.26.1'

// Each row is the end of a user agent, then its model, editor and agent.
describe.each(
  Object.entries({
    'the current grammar': [
      ['gpt/5.1-low codex-cli/0.98.0', 'gpt 5.1', 'Codex', 'Codex'],
      ['opus/5 claude-code/2.1.220 claude-code-wakatime/4.1.0', 'opus 5', 'Claude Code', 'Claude Code'],
      ['claude/4.6 Cursor/2 claude-code/2.1.45 macos-wakatime/3', 'claude 4.6', 'Cursor', 'Claude Code'],
      [
        'gpt/6.1-terra-xhigh webstorm/2026.2.3 codex-vscode/0.165.0 webstorm-wakatime/16.1.2',
        'gpt 6.1-terra',
        'WebStorm',
        'Codex',
      ],
      ['webstorm/2026.2.3 codex-cli/0.141.0 webstorm-wakatime/16.1.2', null, 'WebStorm', 'Codex'],
      ['gpt/5.5-high vscode-wakatime/unknown', 'gpt 5.5', 'VS Code', null],
      ['qwen-code-cli/0.17.0 zed/1.11.3 zed-hackatime/0.3.1', null, 'Zed', 'Qwen Code'],
      ['swe/1.5 Windsurf/1.99.3 vscode-wakatime/25.1.1', 'swe 1.5', 'Windsurf', null],
      ['claude-code/unknown', null, 'Claude Code', 'Claude Code'],
      ['Cursor/2 claude-code/2.1.45 macos-wakatime/3', null, 'Cursor', 'Claude Code'],
      ['opus/4-8 claude-code/2.1.202', 'opus 4.8', 'Claude Code', 'Claude Code'],
      ['M/2.7 opencode-cli/1.17.9 vscode/1.90', 'm 2.7', 'VS Code', 'OpenCode'],
      ['o/3 neovim/0.12 wakatime.nvim/12.0.0', 'o 3', 'Neovim', null],
      ['gpt/5.6 vscode-wakatime/unknown Zed/1.11.3 Zed-hackatime/0.3.1', 'gpt 5.6', 'Zed', null],
      ['gpt/5.6 emacs-wakatime/1.0.2', 'gpt 5.6', 'Emacs', null],
      ['gpt/5.4-medium /4.5.5 macos-wakatime/5.28.3', 'gpt 5.4', 'Unknown', null],
      [
        'glm/5.2-medium exec-wakatime/unknown code-server/1.127.0 vscode-hackatime/30.2.2',
        'glm 5.2',
        'code-server',
        null,
      ],
      ['codestral/2508 vscode/1.104.1 vscode-wakatime/30.2.1', 'codestral 2508', 'VS Code', null],
      ['deepseek/4-flash oh-my-pi-wakatime/1', 'deepseek 4-flash', 'Oh My Pi', 'Oh My Pi'],
      [
        'gpt/5.3-codex github-copilot-cli/1.0.68 copilot/1.0.68 cursor/1.105.1 vscode-wakatime/30.2.1',
        'gpt 5.3-codex',
        'Cursor',
        'GitHub Copilot',
      ],
      ['composer/2.5 cursor-agent/unknown', 'composer 2.5', 'Cursor', 'Cursor'],
    ],
    'a model that has the name of a tool': [
      ['claude/4.6 claude-code/2.1.45 claude-code-wakatime/3', 'claude 4.6', 'Claude Code', 'Claude Code'],
      ['claude/4 Cursor/1.125.0 vscode-wakatime/30.2.1', 'claude 4', 'Cursor', null],
      ['codex/mini-latest codex-cli/0.20.0', 'codex mini-latest', 'Codex', 'Codex'],
      [
        'gemini/3.5-flash-high antigravity-ide/1.14.2 antigravityide/1.14.2 vscode-wakatime/30.2.1',
        'gemini 3.5-flash',
        'Antigravity',
        null,
      ],
      ['qwen/3-max qwen-code-cli/0.17.0', 'qwen 3-max', 'Qwen Code', 'Qwen Code'],
      ['grok/4.5 grok-build/1 cursor/2 vscode-wakatime/30.2.1', 'grok 4.5', 'Cursor', 'Grok Build'],
    ],
    'older spellings and orders': [
      ['ClaudeCode/2.1.197 cursor/1.105.1 vscode-wakatime/30.2.1', null, 'Cursor', 'Claude Code'],
      ['gpt/5.6 Cline vscode/1.118.1', 'gpt 5.6', 'VS Code', 'Cline'],
      ['gpt/5.6 Cursor Agent zsh/5.9 terminal-wakatime/1.1.5', 'gpt 5.6', 'Zsh', 'Cursor'],
      ['sonnet/4-5 Warp neovim/0.12 wakatime.nvim/12.0.0', 'sonnet 4.5', 'Neovim', 'Warp'],
      ['Continue/Claude Sonnet 4.6 VSCodium/1.124.2', null, 'VSCodium', 'Continue'],
      ['Claude/2.1.89', null, 'Claude Code', 'Claude Code'],
      ['Claude Code/2.1.89 vscode/1.104.1 vscode-wakatime/30.2.1', null, 'VS Code', 'Claude Code'],
      ['claude/2.1.160 claude-code-wakatime/3.1.5', null, 'Claude Code', 'Claude Code'],
      ['claude/2.1.92 claude-code-wakatime/3.1.5 Codex/0.118.0', null, 'Codex', 'Codex'],
      ['Codex/0.133.0 unknown-wakatime/unknown zsh/5.9 terminal-wakatime/1.1.5', null, 'Zsh', 'Codex'],
      ['Codex Desktop/1.0.0 codex-wakatime/1.2.0', null, 'Codex', 'Codex'],
      ['neovim/801 vim-wakatime/11.3.0 ClaudeCode/2.0.31', null, 'Neovim', 'Claude Code'],
      ['Qwen Code/0.14.3 antigravity/1.107.0 vscode-wakatime/30.2.1', null, 'Antigravity', 'Qwen Code'],
      ['GitHubCopilot/0.43.0 vscode/1.115.0 vscode-wakatime/30.0.5', null, 'VS Code', 'GitHub Copilot'],
      ['Roo Code vscode/1.119.0 vscode-wakatime/30.1.3', null, 'VS Code', 'Roo Code'],
      ['Cline Android Studio/2025.1 Android Studio-wakatime/15.0.3', null, 'Android Studio', 'Cline'],
      ['Cursor/unknown vscode/1.119.0 vscode-wakatime/30.1.3', null, 'VS Code', 'Cursor'],
      [
        'Copilot/claude-haiku-4.5 vscode/1.124.2 vscode-wakatime/30.2.1',
        'haiku 4.5',
        'VS Code',
        'GitHub Copilot',
      ],
      [
        'Gemini/gemini-3-flash-preview pycharm/2025.2.4 pycharm-wakatime/15.0.4',
        'gemini 3-flash-preview',
        'PyCharm',
        'Gemini CLI',
      ],
    ],
    'names that Stint has never seen': [
      ['lark/9 Wren Code cursor/1.105.1 vscode-wakatime/30.2.1', 'lark 9', 'Cursor', 'Wren Code'],
      ['Wren vscode/1.104.1 vscode-wakatime/30.2.1', null, 'VS Code', 'Wren'],
      ['lark/9 Wren Unknown/0', 'lark 9', 'Wren', 'Wren'],
      ['lark/9 wren/0.3.1 emacs-wakatime/1.0.2', 'lark 9', 'Emacs', 'Wren'],
      ['lark/9 wren/0.3.1', 'lark 9', 'Wren', 'Wren'],
      ['Q/1 wren-cli/0.3.1', 'q 1', 'Wren', 'Wren'],
      ['lark/9 wren/0.3.1 wren-wakatime/1.0.0', 'lark 9', 'Wren', 'Wren'],
      ['lark/9 quill/1.99.3 vscode-wakatime/30.2.1', 'lark 9', 'Quill', null],
      ['lark/9 quill/3.1.0 wren/0.3.1 quill-wakatime/1.0.0', 'lark 9', 'Quill', 'Wren'],
      ['lark/9 quill/1.99.3 wren/0.3.1 vscode-wakatime/30.2.1', 'lark 9', 'Quill', 'Wren'],
      ['lark/9 wren-cli/0.3.1 quill/1.99.3 vscode-wakatime/30.2.1', 'lark 9', 'Quill', 'Wren'],
      [
        'lark/9.1.2 vscode/1.104.1 codex-cli/0.141.0 vscode-wakatime/30.2.1',
        'lark 9.1.2',
        'VS Code',
        'Codex',
      ],
      ['lark/9.1.2 claude-code/2.1.220', 'lark 9.1.2', 'Claude Code', 'Claude Code'],
      ['quill/1.99.3 claude-code/2.1.220 vscode-wakatime/30.2.1', null, 'Quill', 'Claude Code'],
      ['quill/3 claude-code/2.1.220 quill-wakatime/1.0.0', null, 'Quill', 'Claude Code'],
      ['vscode/1.104.1 wren/0.3.1 vscode-wakatime/30.2.1', null, 'VS Code', 'Wren'],
      ['wren/0.3.1 vscode/1.104.1 vscode-wakatime/30.2.1', null, 'VS Code', 'Wren'],
    ],
    'stray words': [
      ['Cline vscode/1.118.1 vscode-wakatime/30.1.3', null, 'VS Code', 'Cline'],
      ['in cursor/1.105.1 vscode-hackatime/30.2.2', null, 'Cursor', null],
      ['1.25.6 kate/24.08.1 kate-wakatime/1.3.0', null, 'Kate', null],
      ['1.25.6 Quill/3.1.2', null, 'Quill', null],
      ['Quill quill-wakatime/1.0.0', null, 'Quill', null],
      ['Continue/Qwen 3 Coder Android Studio 2025.1.2/2025.1.2', null, 'Android Studio', 'Continue'],
      ['Continue/Mistral 7B Code - OSS/1.104.1', null, 'Code - OSS', 'Continue'],
      ['octocat/wakatime.fish/1.0.0', null, 'Fish', null],
      ['kate-wakatime-plugin1.3.0', null, 'Kate', null],
      ['hackatime-helix-unknown', null, 'Helix', null],
      ['opus/4-6', 'opus 4.6', 'Unknown', null],
      ['gpt/5.4 macos-wakatime/5.28.4', 'gpt 5.4', 'Unknown', null],
    ],
    'editions of one editor': [
      ['Visual Studio Code - Insiders/1.105.0-insider', null, 'VS Code', null],
      ['Zed Preview/0.210.1 macos-wakatime/5.28.4', null, 'Zed', null],
      ['PyCharmCommunityEdition/unknown windows-wakatime/3.0.0', null, 'PyCharm', null],
      ['KiCadEDA8.0.4/unknown windows-wakatime/3.0.0', null, 'KiCad', null],
      ['UnrealEngine/5.4.1', null, 'Unreal Engine', null],
      ['Preview/11.0 macos-wakatime/5.28.4', null, 'Preview', null],
    ],
    'a person': [
      ['composer/2.8.4', null, 'Composer', null],
      ['quill/3 quill-wakatime/1.0.0', null, 'Quill', null],
      ['quill/3.1 vscode-wakatime/30.2.1', null, 'Quill', null],
      ['quill/3.1-beta vim-wakatime/11.2.0', null, 'Quill', null],
      ['idea/2024.1 EAP idea-wakatime/15.0.3', null, 'IntelliJ IDEA', null],
      ['Windows Terminal/1.22 windows-wakatime/3.0.0', null, 'Windows Terminal', null],
      ['quill/3.1.2-linux vim-wakatime/11.2.0', null, 'Quill', null],
      ['quill/3.1', null, 'Quill', null],
      ['Quill/3.1 libquill/2', null, 'Quill', null],
      ['Nova/11.2 nova-wakatime/1.0.0', null, 'Nova', null],
      ['Windsurf/1.99.3 vscode-wakatime/25.1.1', null, 'Windsurf', null],
      ['Claude/0.12.3 macos-wakatime/5.28.4', null, 'Claude', null],
      ['Pi Imager/1.9 macos-wakatime/5.28.4', null, 'Pi Imager', null],
      ['Terminal/2.15-470.2 macos-wakatime/5.28.3 waka-relay/0.2.1', null, 'Terminal', null],
      ['VSCodium/1.121.0 (Continue/2.0.0)', null, 'VSCodium', null],
      ['Chrome/145.0.0.0 macOS/10.15.7 onshape-wakatime/2.1.0', null, 'Onshape', null],
      ['Python/2023.1 EAP Python-wakatime/14.1.3', null, 'PyCharm', null],
      ['wakatime-zsh-plugin/0.2.2', null, 'Zsh', null],
    ],
  }),
)('%s', (_, cases) => {
  test.each(cases)('%s', (tail, model, editor, agent) => {
    expect(parseUserAgent(`${CLI} ${tail}`)).toEqual({ editor, operatingSystem: 'macOS', agent, model })
    expect(parseUserAgent(tail)).toMatchObject({ editor, agent, model })
  })
})

test.each([
  ['claude/4.6 Cursor/2 claude-code/2.1.45 macos-wakatime/3', 'Claude Code'],
  ['composer/2.5 cursor/1.105.1 vscode-wakatime/30.2.1', 'Cursor'],
  ['swe/1.5 Windsurf/1.99.3 vscode-wakatime/25.1.1', 'Windsurf'],
  ['kiro/1.107.1 vscode-wakatime/30.2.1', 'Kiro'],
  ['gpt/5.5-high vscode-wakatime/unknown', null],
  ['', null],
])('the agent behind %j is %s', (userAgent, agent) => {
  expect(agentOf(parseUserAgent(userAgent))).toBe(agent)
})

test('only as much is read as is stored', () => {
  const userAgent = `${'x'.repeat(USER_AGENT_MAX)}/1 claude-code/2.1.220`
  expect(parseUserAgent(userAgent).agent).toBeNull()
})
