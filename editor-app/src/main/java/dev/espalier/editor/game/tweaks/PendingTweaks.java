package dev.espalier.editor.game.tweaks;

import java.util.List;

/**
 * The tweaks that a tab's edits amount to.
 *
 * @param partialSteps the labels of the steps that also did what no tweak can
 */
public record PendingTweaks(List<TweakRow> rows, List<String> partialSteps) {}
