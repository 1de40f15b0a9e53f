import { count, i18n, params } from '../i18n'

export const $transferText = i18n('transfer', {
  title: 'Import History',
  intro: 'From WakaTime, Wakapi, Hackatime or another Stint. Importing twice doubles nothing.',
  guide: 'How to move in',
  way: 'Import from',
  file: 'From a File',
  server: 'From a Server',
  loadFailed: 'Failed to load your imports',
  startFailed: 'Failed to start the import',

  publicWarning:
    'Your profile is public, so imported time can show there and on the leaderboard at once. File and folder names never do.',
  privateNote:
    'Your profile is private, so imported time shows only to you and to teams that you are in, and through your card links.',

  drop: 'Drop an export here',
  choose: 'Choose File',
  fileHint: 'JSON or CSV, plain, gzipped or zipped. Up to 2 GB unpacked.',
  oneFile: 'Drop one file at a time.',
  emptyFile: params<{ name: string }>('“{name}” is empty.'),
  largeFile: params<{ name: string }>('“{name}” is larger than the limit of 2 GB.'),
  proxyLimit:
    'A proxy in front of this server refused a file of this size. Zip it, or ask whoever runs the server.',
  uploading: 'Uploading',
  uploadHint: 'Keep this page open until the upload ends.',

  encoding: 'Text encoding',
  encodingHint:
    'Automatic reads Unicode and Western European files. For any other, choose its encoding before the file.',
  automatic: 'Automatic',
  unicode: 'Unicode',
  western: 'Western European',
  central: 'Central European',
  baltic: 'Baltic',
  cyrillic: 'Cyrillic',
  greek: 'Greek',
  turkish: 'Turkish',
  hebrew: 'Hebrew',
  arabic: 'Arabic',
  vietnamese: 'Vietnamese',
  thai: 'Thai',
  japanese: 'Japanese',
  korean: 'Korean',
  simplifiedChinese: 'Simplified Chinese',
  traditionalChinese: 'Traditional Chinese',
  readAs: params<{ encoding: string }>('Read as {encoding}'),
  checkNames:
    'This file was read as Western European text. If a project’s name looks wrong, rename the project instead of deleting it. Importing again in another encoding doubles no time, but wrong names can remain.',

  address: 'Server address',
  addressHint: 'wakatime.com, or the address of a Wakapi or a Stint.',
  addressMissing: 'Enter the address of the server.',
  key: 'API key',
  keyHint: 'Your key on that server. It is used once and never stored.',
  keyMissing: 'Enter your API key on that server.',
  start: 'Start Import',

  running: 'Importing',
  done: 'Imported',
  failed: 'Failed',
  partial: 'Incomplete',
  allRejected: 'No Time Imported',
  runningHint: 'You can leave this page. The import goes on, and a notification tells you when it ends.',
  stored: 'Stored',
  duplicates: 'Duplicates',
  rejected: 'Rejected',
  reasons: 'Why rows were rejected',
  adjustments: 'Fields that could not be kept as they were. Their rows count',
  namesAdopted: params<{ merges: string; aliases: string; labels: string }>(
    'Brought along from Wakapi. Merged projects: {merges}. Aliases: {aliases}. Labels: {labels}.',
  ),
  namesSkipped: params<{ skipped: string }>(
    'Aliases and labels that clash with yours or pass a limit: {skipped}.',
  ),
  namesIncomplete: 'Not all aliases and labels could be read from the server.',
  searchedFrom: params<{ date: string }>(
    'The server does not tell where your history begins. Stint looked back to {date}. Import a file for anything earlier.',
  ),
  firstAt: params<{ place: string }>('First at {place}'),
  earlier: count({ one: '{count} earlier import', other: '{count} earlier imports' }),
  seeReports: 'See Your History',
  cancelImport: 'Cancel Import',
  cancelFailed: 'Failed to cancel the import',
  stopped: 'Cancelled',

  rulesDiffer: 'The source counted time with other settings. Adopt them to use the same ones here.',
  rulesHint: 'Your whole history is counted again. You can change back under Counting.',
  usualTimeout: 'The file does not hold your timeout. This is Wakapi’s default.',
  mayStillDiffer:
    'Totals can still differ afterwards, because the source also counts by rules that no setting here copies.',
  hackatimeDiffers:
    'Your totals here differ from Hackatime’s. It counts every longer pause as 2 minutes, which no setting here does.',
  aiActivity: 'AI activity',
  counted: 'Counted',
  leftOut: 'Left out',
  timezone: 'Timezone',
  idleTimeout: 'Idle timeout',
  minutes: count({ one: '{count} minute', other: '{count} minutes' }),
  insteadOf: params<{ current: string }>('instead of {current}'),
  adopt: 'Adopt Settings',
  adopting: 'Counting Again...',
  adopted: 'Settings adopted',
  keep: 'Keep Mine',

  madePrivate: 'Your profile was made private, as the exported account was.',
  switchedOff: params<{ settings: string }>('Switched off, as in the exported account: {settings}'),
  projectsKept: count({
    one: '{count} project was kept private, as the exported account showed less than yours. Open it to show it on your profile:',
    other:
      '{count} projects were kept private, as the exported account showed less than yours. Open one to show it on your profile:',
  }),
  descriptionsKept: count({
    one: '{count} private description was left out, as its project is public here.',
    other: '{count} private descriptions were left out, as their projects are public here.',
  }),

  allData: 'All Data',
  exportHint: 'Everything you own here, as one file. Any Stint imports it, with the same totals.',
  exportAll: 'Export All Data',
  exportStarted: 'Your download is starting',
  exportFailed: 'Failed to export your data',
})
