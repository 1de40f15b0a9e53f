import { computed } from 'nanostores'
import { callForData, nullIfUnknownId } from '../core/api'
import { remote } from '../core/remote'
import { $search } from '../core/router'

/** The year behind the address's token. Null if the link does not work. */
export const $sharedReview = remote({
  isPublic: true,
  params: computed($search, search => search.get('token')),
  load: async (token, signal) =>
    token
      ? callForData('GET /shared-reviews/:token', { params: { token }, signal }).catch(nullIfUnknownId)
      : null,
})
