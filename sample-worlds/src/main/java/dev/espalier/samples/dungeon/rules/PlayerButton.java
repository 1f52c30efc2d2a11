package dev.espalier.samples.dungeon.rules;

/** What a player can hold down. */
public enum PlayerButton {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    ATTACK,
    RESTART
}
