import { Argument, Command, CommanderError, Option } from 'commander'
import { description, version } from '../../../package.json'
import { LOCALES, PLAN_TYPES, type PlanType, type Role, ROLES } from '../../../src/shared/choices'
import type { Feature } from '../../feature'
import { readConfig } from '../../platform/config'
import {
  clearSecondFactorCommand,
  linkSsoCommand,
  resumeCommand,
  setRoleCommand,
  suspendCommand,
} from './admin-commands'
import { backupCommand, copyCommand, restoreCommand } from './database-commands'
import { importCommand, type ImportOptions, parseEncoding } from './import-command'
import type { Setup } from './offline-services'
import { printable } from './terminal'
import { rebuildCommand, verifyCommand } from './totals-commands'
import {
  createUserCommand,
  deleteUserCommand,
  listUsersCommand,
  type NewUserOptions,
  type PasswordOptions,
  resetPasswordCommand,
  setPlanCommand,
} from './user-commands'

const ACCOUNT = 'the username or email address of the account'
const PASSWORD_HELP = 'The password is asked for, or read from standard input if that is not a terminal.'

/** Runs the `stint` command, and resolves with its exit status. */
export async function runStint(
  args: string[],
  environment: NodeJS.ProcessEnv,
  { features, serve }: { features: Feature[]; serve: () => Promise<void> },
): Promise<number> {
  const config = (): Setup => ({ ...readConfig(environment), features })
  const program = new Command('stint')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see what the command takes.')
    .addHelpText('afterAll', '\nSTINT_DATA_DIR, or DATABASE_URL for PostgreSQL, says where the data is.')

  program.command('serve').description('run the server on HOST and PORT (the default command)').action(serve)
  addDatabaseCommands(program, config)
  addHistoryCommands(program, config)
  const user = program.command('user').description('list, create, change, suspend and delete accounts')
  addUserCommands(user, config)
  addAdminCommands(user, config)

  try {
    // Avoids Commander's `isDefault`, which would treat a mistyped command as an argument of `serve`.
    await program.parseAsync(args.length > 0 ? args : ['serve'], { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode
    const { message, code } = error as NodeJS.ErrnoException
    // A refused connection to a host with several addresses has a code but no message.
    console.error(`error: ${printable(message || String(code))}`)
    return 1
  }
}

function addDatabaseCommands(program: Command, config: () => Setup): void {
  program
    .command('backup')
    .summary('write all data to one file')
    .description(
      'Writes all data, as of one moment, to an SQLite file that restores to either database. The server may be running meanwhile.',
    )
    .argument('<file>', 'a file that does not exist yet')
    .action((file: string) => backupCommand(config(), file))

  program
    .command('restore')
    .summary('replace all data with a backup')
    .description(
      'Checks a backup, then puts it in place of the database. Stop the server first. What it replaces is kept.',
    )
    .argument('<file>', 'a file that stint backup wrote')
    .action((file: string) => restoreCommand(config(), file))

  program
    .command('copy-db')
    .summary('copy the SQLite database to PostgreSQL')
    .description(
      'Copies the SQLite database in STINT_DATA_DIR to the empty PostgreSQL database at DATABASE_URL: all of it, or nothing. The SQLite database is not changed.',
    )
    .action(() => copyCommand(config()))
}

function addHistoryCommands(program: Command, config: () => Setup): void {
  program
    .command('verify')
    .summary('check the stored totals against the heartbeats')
    .description(
      'Measures the heartbeats again and lists where the stored totals differ. Exits with status 1 if any do.',
    )
    .option('-u, --user <name>', `${ACCOUNT} (default: all accounts)`)
    .action(({ user }: { user?: string }) => verifyCommand(config(), user))

  program
    .command('rebuild')
    .summary('build the totals again from the heartbeats')
    .description('Builds the totals again from the heartbeats. The server may be running meanwhile.')
    .option('-u, --user <name>', `${ACCOUNT} (default: all accounts)`)
    .action(({ user }: { user?: string }) => rebuildCommand(config(), user))

  program
    .command('import')
    .summary("add a file of history to a user's account")
    .description(
      "Adds a file of history to a user's account. The server may be running meanwhile. Importing a file again counts nothing twice.",
    )
    .requiredOption('-u, --user <name>', ACCOUNT)
    .option(
      '--encoding <name>',
      "the file's text encoding, such as windows-1250 (default: detected)",
      parseEncoding,
    )
    .argument('<file>', 'an export of WakaTime, Wakapi, Hackatime or Stint: plain, gzipped or zipped')
    .action((file: string, options: ImportOptions) => importCommand(config(), file, options))
}

function addUserCommands(user: Command, config: () => Setup): void {
  const generate = new Option('-g, --generate-password', 'make up a password, and print it')

  user
    .command('list')
    .description('list the accounts, oldest first')
    .option('--json', 'print a JSON object a line')
    .action(({ json = false }: { json?: boolean }) => listUsersCommand(config(), json))

  user
    .command('create')
    .summary('create an account')
    .description(`Creates an account, with no invitation or mailed code. ${PASSWORD_HELP}`)
    .argument('<username>')
    .argument('<email>')
    .option('--timezone <zone>', 'an IANA name, such as Europe/Lisbon', 'UTC')
    .addOption(new Option('--language <code>', 'of screens and mail').choices(LOCALES).default('en'))
    .addOption(generate)
    .action((username: string, email: string, options: NewUserOptions) =>
      createUserCommand(config(), { username, email }, options),
    )

  user
    .command('reset-password')
    .summary('set a new password, and sign the account out')
    .description(
      `Sets a new password and signs the account out everywhere. Its API keys keep working. ${PASSWORD_HELP}`,
    )
    .argument('<name>', ACCOUNT)
    .addOption(generate)
    .action((name: string, options: PasswordOptions) => resetPasswordCommand(config(), name, options))

  user
    .command('set-plan')
    .description('give an account a plan, with no payment')
    .argument('<name>', ACCOUNT)
    .addArgument(new Argument('<plan>', 'the plan').choices(PLAN_TYPES))
    .action((name: string, plan: PlanType) => setPlanCommand(config(), name, plan))

  user
    .command('delete')
    .description('erase an account and everything in it, for good')
    .argument('<name>', ACCOUNT)
    .option('-y, --yes', 'do not ask for confirmation')
    .action((name: string, { yes = false }: { yes?: boolean }) => deleteUserCommand(config(), name, yes))
}

function addAdminCommands(user: Command, config: () => Setup): void {
  user
    .command('set-role')
    .description('make an account an administrator, or an ordinary user again')
    .argument('<name>', ACCOUNT)
    .addArgument(new Argument('<role>', 'the role').choices(ROLES))
    .action((name: string, role: Role) => setRoleCommand(config(), name, role))

  user
    .command('suspend')
    .summary('lock an account out, and keep its hours')
    .description(
      'Ends the sign-ins and invitations of an account, and stops its API keys and cards. Its hours stay, also in teams. A team that it owns waits until you hand it over on the Admin screen.',
    )
    .argument('<name>', ACCOUNT)
    .action((name: string) => suspendCommand(config(), name))

  user
    .command('resume')
    .description('let a suspended account in again')
    .argument('<name>', ACCOUNT)
    .action((name: string) => resumeCommand(config(), name))

  user
    .command('clear-second-factor')
    .summary('remove the second factor of a user who has lost it')
    .description(
      'Removes the authenticator app, passkeys and recovery codes of an account, and signs it out everywhere.',
    )
    .argument('<name>', ACCOUNT)
    .action((name: string) => clearSecondFactorCommand(config(), name))

  user
    .command('link-sso')
    .summary('link single sign-on for a user who cannot sign in to do it')
    .description(
      'Lets one person at the provider sign in to an account, in place of any earlier one, and signs the account out everywhere.',
    )
    .argument('<name>', ACCOUNT)
    .argument('<subject>', "the person's id at the provider, which their refused sign-in shows them")
    .action((name: string, subject: string) => linkSsoCommand(config(), name, subject))
}
