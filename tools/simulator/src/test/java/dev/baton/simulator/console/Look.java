package dev.baton.simulator.console;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;

/** A screen's width and colours. */
enum Look {
  DESKTOP_LIGHT(1100, ColorScheme.LIGHT),
  DESKTOP_DARK(1100, ColorScheme.DARK),
  PHONE_LIGHT(360, ColorScheme.LIGHT),
  PHONE_DARK(360, ColorScheme.DARK);

  private static final int HEIGHT = 700;

  final int width;
  private final ColorScheme scheme;

  Look(int width, ColorScheme scheme) {
    this.width = width;
    this.scheme = scheme;
  }

  void applyTo(Page page) {
    page.setViewportSize(width, HEIGHT);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
  }
}
