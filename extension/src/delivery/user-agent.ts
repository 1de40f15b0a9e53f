export interface Host {
  /** The product's display name, such as "Visual Studio Code - Insiders". */
  appName: string
  editorVersion: string
  extensionVersion: string
  platform: string
  release: string
  arch: string
}

export function userAgent({
  appName,
  editorVersion,
  extensionVersion,
  platform,
  release,
  arch,
}: Host): string {
  const token = (text: string): string => text.replace(/[^\w.+]+/g, '-')
  const editor = /^(Visual Studio Code|Code - OSS)/.test(appName) ? 'vscode' : token(appName.toLowerCase())
  const system = [platform === 'win32' ? 'windows' : platform, token(release), arch].join('-')
  return `stint/${extensionVersion} (${system}) ${editor}/${editorVersion} vscode-stint/${extensionVersion}`
}
