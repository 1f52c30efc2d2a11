package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.samples.dungeon.data.Animation;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Monster;
import dev.espalier.samples.dungeon.data.Mood;
import dev.espalier.samples.loop.Update;
import org.jspecify.annotations.Nullable;

/** Shows the state of things in their sprites, so that the editor's viewport shows it too. */
record SpriteAppearance(World world) {
    private static final float SLAIN_OPACITY = 0.3f;

    /** The tint and the pose change only with the mood, so that an edit to either stays until then. */
    void feel() {
        for (Entity hero : world.view(Hero.class, Health.class).collect()) {
            Mood mood = Mood.of(world.get(hero, Health.class));
            Mood before = world.find(hero, Mood.class);
            if (mood == before) {
                continue;
            }
            world.put(hero, mood);
            Sprite sprite = world.find(hero, Sprite.class);
            if (sprite != null) {
                sprite.tint = mood.tint();
            }
            Transform2D transform = world.find(hero, Transform2D.class);
            if (transform != null && (mood == Mood.FALLEN || before == Mood.FALLEN)) {
                transform.rotation = mood == Mood.FALLEN ? -90 : 0;
            }
        }
    }

    void animate(Update update) {
        world.each(Animation.class, Sprite.class, (entity, animation, sprite) -> {
            if (ActiveEntities.stands(world, entity)) {
                showFrame(
                        sprite,
                        update.tick() / Math.max(1, animation.ticksPerFrame()) + entity.index(),
                        animation.frames());
            }
        });
        world.each(Door.class, Sprite.class, (door, sprite) -> showFrame(sprite, door.open ? 1 : 0, 2));
        world.each(Chest.class, Sprite.class, (chest, sprite) -> showFrame(sprite, chest.open ? 1 : 0, 2));
        world.each(
                Key.class, Sprite.class, (entity, key, sprite) -> sprite.visible = ActiveEntities.lies(world, entity));
        world.each(Monster.class, Sprite.class, (entity, monster, sprite) -> {
            boolean slain = !ActiveEntities.stands(world, entity);
            if (slain != sprite.flipY) {
                sprite.flipY = slain;
                sprite.opacity = slain ? SLAIN_OPACITY : 1;
            }
        });
    }

    /** Picks one frame of the strip that the sprite is on. */
    static void showFrame(@Nullable Sprite sprite, long frame, int frames) {
        if (sprite != null && sprite.sourceWidth > 0 && frames > 0) {
            long strip = (long) sprite.sourceWidth * frames;
            sprite.sourceX = (int) (sprite.sourceX - sprite.sourceX % strip + frame % frames * sprite.sourceWidth);
        }
    }
}
