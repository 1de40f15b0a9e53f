import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { newPostRow } from '../../server/features/blog/posts'
import type { PostForm } from '../../src/shared/api/blog'
import { DAY_MS } from '../../src/shared/time'

interface DemoPost extends PostForm {
  /** Fixed, so that the next start knows the post even after a visitor has edited it. */
  id: string
  author: string
  daysAgo: number
}

const POSTS: DemoPost[] = [
  {
    id: 'how-heartbeats-become-hours',
    author: 'demo',
    daysAgo: 2,
    title: 'How heartbeats become hours',
    content: `Your editor never runs a stopwatch. It sends a *heartbeat* now and then while you work, and Stint adds up the gaps between them.

## The rule

A gap shorter than your idle timeout counts in full, for the earlier heartbeat. Any other gap counts as nothing.

~~~ts
function codingTime(times: number[], timeout: number): number {
  let total = 0
  for (let i = 1; i < times.length; i++) {
    const gap = times[i] - times[i - 1]
    if (gap < timeout) total += gap // a longer gap was a break
  }
  return total
}
~~~

With the default of 15 minutes:

| From | To | Counts as |
| --- | --- | --- |
| 10:00 | 10:04 | 4 minutes |
| 10:04 | 10:16 | 12 minutes |
| 10:16 | 11:00 | nothing |

If you often stop to read or think, raise the timeout in [Settings](/app/settings?tab=counting). Your whole history is counted again, and you can change it back.`,
  },
  {
    id: 'let-git-find-the-bad-commit',
    author: 'demo-backend',
    daysAgo: 6,
    title: 'Let Git find the commit that broke it',
    content: `When a test passed last month and fails today, \`git bisect\` finds the cause in about ten steps for a thousand commits, and it can run the test for you.

~~~bash
git bisect start HEAD v1.4.0   # a bad commit, then a good one
git bisect run npm test
git bisect reset
~~~

The command's exit code decides:

- **0** marks the commit good.
- **125** skips it, which is useful when it does not build.
- Any other code from **1 to 127** marks it bad.`,
  },
  {
    id: 'both-themes-in-one-line',
    author: 'demo-frontend',
    daysAgo: 13,
    title: 'Light and dark themes in one line of CSS each',
    content: `The \`light-dark()\` function takes two colours and picks one by the element's colour scheme, so a theme needs no second block of variables.

~~~css
:root {
  color-scheme: light dark; /* follow the system */
  --surface: light-dark(#ffffff, #13131b);
}

:root[data-theme='dark'] {
  color-scheme: dark;
}
~~~

Scrollbars and form controls follow \`color-scheme\` too. Stint's own colours work this way.`,
  },
  {
    id: 'time-with-a-monotonic-clock',
    author: 'demo-systems',
    daysAgo: 24,
    title: 'Time your code with a monotonic clock',
    content: `The wall clock can jump when the machine corrects it, so the difference of two readings may be wrong, or even negative. A monotonic clock never goes back.

~~~rust
use std::time::Instant;

let start = Instant::now();
render_frame();
println!("took {:?}", start.elapsed());
~~~

Python has \`time.monotonic()\` and JavaScript has \`performance.now()\`. Keep the wall clock for saying *when* something happened.`,
  },
]

export async function seedPosts({ services: { db, clock } }: Stint): Promise<void> {
  for (const post of POSTS) {
    const author = await findUser(db, post.author)
    if (!author) throw new Error(`The demo has no account called ${post.author}`)
    await db
      .insertInto('posts')
      .values({ ...newPostRow(author.id, post, clock.now() - post.daysAgo * DAY_MS), id: post.id })
      .onConflict(conflict => conflict.doNothing())
      .execute()
  }
}
