import { type ReactNode, useState } from 'react'

interface AvatarProps {
  username: string
  pictureUrl?: string
  /** Sets the size of the picture, and the font size of the initial. */
  className?: string
}

export function Avatar({ username, pictureUrl, className = 'size-8 text-sm' }: AvatarProps): ReactNode {
  const [brokenUrl, setBrokenUrl] = useState<string>()
  const shape = `shrink-0 rounded-full ${className}`
  if (pictureUrl && pictureUrl !== brokenUrl) {
    return (
      <img
        src={pictureUrl}
        alt=""
        className={`object-cover ${shape}`}
        onError={() => setBrokenUrl(pictureUrl)}
      />
    )
  }
  return (
    <span
      aria-hidden
      className={`grid place-content-center bg-accent font-semibold text-white uppercase ${shape}`}
    >
      {username[0]}
    </span>
  )
}
