import type { ReactNode } from 'react'

interface SettingsCardProps {
  title: string
  intro: string
  guide?: { href: string; label: string }
  children: ReactNode
}

/** A card whose title and description stand beside its controls on a wide screen. */
export function SettingsCard({ title, intro, guide, children }: SettingsCardProps): ReactNode {
  return (
    <section aria-label={title} className="card grid gap-x-12 gap-y-6 p-4 sm:p-6 xl:grid-cols-[17rem_1fr]">
      <div className="text-sm">
        <h2 className="text-base font-semibold">{title}</h2>
        <p className="mt-1 text-muted">{intro}</p>
        {guide && (
          <a href={guide.href} className="link mt-2 inline-block">
            {guide.label}
          </a>
        )}
      </div>
      <div className="grid min-w-0 grid-cols-1 content-start gap-4">{children}</div>
    </section>
  )
}
