import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished } from 'vitest'

/** Stands on loopback between a server and the tests' PostgreSQL, as a network that can fail. */
export async function startProxy(databaseUrl) {
  const target = new URL(databaseUrl)
  const links = new Set()
  let state = 'open'

  const server = createServer(near => {
    if (state === 'cut') return near.destroy()
    const far = connect(Number(target.port), target.hostname)
    const link = { ends: [near, far], isSilent: state === 'silent' }
    links.add(link)
    for (const [from, to] of [link.ends, link.ends.toReversed()]) {
      from.setNoDelay().on('error', () => undefined)
      from.on('data', chunk => link.isSilent || to.write(chunk))
      from.on('close', () => link.isSilent || to.end())
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  function cut() {
    state = 'cut'
    for (const { ends } of links) ends.forEach(socket => socket.destroy())
    links.clear()
  }
  onTestFinished(() => {
    cut()
    server.close()
  })

  return {
    url: Object.assign(new URL(target), { port: server.address().port }).href,
    /** Drops every connection, and refuses new ones. */
    cut,
    /** Loses every packet. The connections that are open now never speak again. */
    silence() {
      state = 'silent'
      for (const link of links) link.isSilent = true
    },
    mend: () => void (state = 'open'),
  }
}
