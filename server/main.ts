#!/usr/bin/env node
import { fileURLToPath } from 'node:url'
import { Command } from 'commander'
import { description, version } from '../package.json'
import { importCommand } from './cli/import-command'
import { serve } from './serve'

// This file and its bundle, dist/server.js, both lie one folder below the package.
const distDir = fileURLToPath(new URL('../dist', import.meta.url))

const program = new Command('stint')
  .description(description)
  .version(version)
  .showHelpAfterError('Run stint --help to see what it takes.')
  .addHelpText('afterAll', '\nSTINT_DATA_DIR, or DATABASE_URL for PostgreSQL, says where the data is.')

program
  .command('serve')
  .description('run the server on HOST and PORT (the default command)')
  .action(() => serve({ environment: process.env, distDir }))

program
  .command('import')
  .summary("add a file of history to a user's account")
  .description(
    "Adds a file of history to a user's account. The server may be running meanwhile.\nImporting a file again counts nothing twice.",
  )
  .requiredOption('-u, --user <name>', 'the username or email address of the account')
  .argument('<file>', 'an export of WakaTime, Wakapi, Hackatime or Stint: plain, gzipped or zipped')
  .action((file: string, { user }: { user: string }) => importCommand(process.env, user, file))

// Not Commander's `isDefault`, under which a mistyped command would be taken for an argument of serve.
const args = process.argv.slice(2)
await program.parseAsync(args.length > 0 ? args : ['serve'], { from: 'user' })
