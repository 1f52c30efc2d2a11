package dev.espalier.samples.orchard;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentKt;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.UniqueId;
import com.github.quillraven.fleks.World;

/** The game's components and tags. */
final class OrchardComponents {
    private OrchardComponents() {}

    /** What Kotlin writes as {@code entity[Type]}. */
    static <T extends Component<T>> T get(World world, Entity entity, ComponentType<T> type) {
        @SuppressWarnings("unchecked") // A type's holder holds that type.
        T component = (T) world.getComponentService().wildcardHolder(type).get(entity);
        return component;
    }

    /** The tags, which Fleks keeps as one bit each. */
    enum Role implements UniqueId<Object> {
        PLAYER,
        PUSHABLE;

        @SuppressWarnings("ImmutableEnumChecker") // A tag only holds its id.
        private final ComponentType<Object> tag = ComponentKt.entityTagOf();

        @Override
        public int getId() {
            return tag.getId();
        }
    }

    /** A body, which knows its entity and is destroyed with the component. */
    static final class Physics implements Component<Physics> {
        static final ComponentType<Physics> TYPE = new ComponentType<>() {};

        final Body body;

        Physics(Body body) {
            this.body = body;
        }

        @Override
        public ComponentType<Physics> type() {
            return TYPE;
        }

        @Override
        public void onAdd(World world, Entity entity) {
            body.setUserData(entity);
        }

        @Override
        public void onRemove(World world, Entity entity) {
            body.getWorld().destroyBody(body);
        }
    }

    /** The centre and the angle at which an entity is drawn. A body overwrites them in each step. */
    static final class Transform implements Component<Transform> {
        static final ComponentType<Transform> TYPE = new ComponentType<>() {};

        final Vector2 position = new Vector2();
        float degrees;

        @Override
        public ComponentType<Transform> type() {
            return TYPE;
        }
    }

    /** A picture, one tile in size. */
    static final class Graphic implements Component<Graphic> {
        static final ComponentType<Graphic> TYPE = new ComponentType<>() {};

        TextureRegion region;
        final Color tint = new Color(Color.WHITE);

        Graphic(TextureRegion region) {
            this.region = region;
        }

        @Override
        public ComponentType<Graphic> type() {
            return TYPE;
        }
    }

    /** Changes the picture while the body moves sideways. */
    static final class Animated implements Component<Animated> {
        static final ComponentType<Animated> TYPE = new ComponentType<>() {};

        Animation<TextureRegion> animation;
        float seconds;

        Animated(Animation<TextureRegion> animation) {
            this.animation = animation;
        }

        @Override
        public ComponentType<Animated> type() {
            return TYPE;
        }
    }

    /** A text on the stage, which the spawner puts there. */
    static final class Sign implements Component<Sign> {
        static final ComponentType<Sign> TYPE = new ComponentType<>() {};

        final Label label;

        Sign(Label label) {
            this.label = label;
        }

        @Override
        public ComponentType<Sign> type() {
            return TYPE;
        }
    }

    /** What the gardener has picked. */
    static final class Basket implements Component<Basket> {
        static final ComponentType<Basket> TYPE = new ComponentType<>() {};

        int apples;

        @Override
        public ComponentType<Basket> type() {
            return TYPE;
        }
    }

    /** Is picked when the entity with the basket comes near. */
    static final class Fruit implements Component<Fruit> {
        static final ComponentType<Fruit> TYPE = new ComponentType<>() {};

        int worth = 1;
        Entity picker = Entity.Companion.getNONE();

        @Override
        public ComponentType<Fruit> type() {
            return TYPE;
        }
    }
}
