import { expect } from '@playwright/test'

export async function fillSignUp(page, username) {
  await page.getByLabel('Username').fill(username)
  await page.getByLabel('Email').fill(`${username}@example.com`)
  await page.getByLabel('Password', { exact: true }).fill('correct horse')
  await page.getByRole('button', { name: 'Send OTP' }).click()
  await expect(page.getByRole('heading', { name: 'Verify Your Email' })).toBeVisible()
}

export async function enterCode(page, code) {
  await page.getByLabel('Verification code').fill(code)
  await page.getByRole('button', { name: 'Verify & Create Account' }).click()
  await expect(page.getByText('Account created successfully! Welcome to Stint')).toBeVisible()
}
