import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

const VARIANTS = {
  primary: 'button-primary',
  secondary: 'button-secondary',
  ghost: 'button-ghost',
  danger: 'button-danger',
}

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS
  icon?: LucideIcon
  isBusy?: boolean
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'secondary', icon: Icon, isBusy, disabled, className = '', children, ...rest } = props
  return (
    <button
      type="button"
      className={`button ${VARIANTS[variant]} ${className}`}
      disabled={disabled || isBusy}
      {...rest}
    >
      {isBusy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  )
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon
  label: string
}

export function IconButton({ label, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <Button
      variant="ghost"
      className={`button-icon ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  )
}
