import { count, i18n } from '../i18n'

export const $notificationsText = i18n('notifications', {
  title: 'Notifications',
  withUnread: count({ one: 'Notifications, {count} unread', other: 'Notifications, {count} unread' }),
  unread: 'Unread',
  markAll: 'Mark all as read',
  older: 'Show older',
  empty: 'No notifications',
  emptyHint: 'New machines, achievements and reports appear here.',
  loadFailed: 'Failed to load notifications',
  markFailed: 'Failed to mark as read',
})
