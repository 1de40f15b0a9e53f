import { hash } from 'node:crypto'
import { PostForm } from '../../../src/shared/api/blog'
import { IdParams } from '../../../src/shared/api/envelope'
import { toInstant } from '../../../src/shared/time'
import { checked, InstantMs, keysetPages, type Section } from '../../core/export-section'
import { write } from '../../platform/db/database'
import { createPost } from './posts'

const PostLine = PostForm.extend({ id: IdParams.shape.id, createdAt: InstantMs, updatedAt: InstantMs })

export const POSTS: Section = {
  kind: 'post',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db
        .selectFrom('posts')
        .select(['number', 'id', 'title', 'content', 'created_ms', 'updated_ms'])
        .where('user_id', '=', userId),
      { by: 'number', size: 20 },
      ({ id, title, content, ...row }) => ({
        id,
        title,
        content,
        createdAt: toInstant(row.created_ms),
        updatedAt: toInstant(row.updated_ms),
      }),
    ),

  restore: checked(PostLine, ({ services, userId }, line) =>
    write(services.db, async tx => {
      // A derived id avoids a clash with the original post, and still matches on a re-import after an edit.
      const id = hash('sha256', `${userId} ${line.id}`, 'hex').slice(0, 32)
      const { title, content } = line
      const known = await tx
        .selectFrom('posts')
        .select('id')
        .where('user_id', '=', userId)
        .where(where =>
          where('id', 'in', [id, line.id]).or(where.and({ created_ms: line.createdAt, title, content })),
        )
        .executeTakeFirst()
      if (known) return null

      const post = await createPost({ ...services, db: tx }, userId, line)
      // A date in the future would pin the post to the top of everyone's feed.
      const past = (ms: number): number => Math.min(ms, services.clock.now())
      await tx
        .updateTable('posts')
        .set({ id, created_ms: past(line.createdAt), updated_ms: past(line.updatedAt) })
        .where('id', '=', post.id)
        .execute()
      return null
    }),
  ),
}
