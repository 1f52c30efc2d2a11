package dev.espalier.samples.orchard;

import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.objects.RectangleMapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import com.badlogic.gdx.physics.box2d.joints.RevoluteJointDef;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.World;
import dev.espalier.samples.orchard.OrchardComponents.Animated;
import dev.espalier.samples.orchard.OrchardComponents.Basket;
import dev.espalier.samples.orchard.OrchardComponents.Fruit;
import dev.espalier.samples.orchard.OrchardComponents.Graphic;
import dev.espalier.samples.orchard.OrchardComponents.Physics;
import dev.espalier.samples.orchard.OrchardComponents.Role;
import dev.espalier.samples.orchard.OrchardComponents.Transform;
import java.util.List;
import kotlin.Unit;

/** Makes the game's entities and bodies. Positions are centres, in tiles. */
final class OrchardSpawner {
    static final float TILE_PIXELS = 16;

    private final World world;
    private final com.badlogic.gdx.physics.box2d.World physics;
    private final OrchardAssets assets;
    private final TextureAtlas atlas;
    private final Stage hud;
    private final boolean isAutumn;
    private Entity gardener = Entity.Companion.getNONE();

    OrchardSpawner(
            World world,
            com.badlogic.gdx.physics.box2d.World physics,
            OrchardAssets assets,
            Stage hud,
            boolean isAutumn) {
        this.isAutumn = isAutumn;
        this.world = world;
        this.physics = physics;
        this.assets = assets;
        this.atlas = assets.atlas;
        this.hud = hud;
    }

    /** Makes a static body, with no entity, for each of the map's solids, and an entity for each of its things. */
    void spawnObjectsOf(TiledMap map) {
        for (RectangleMapObject solid :
                map.getLayers().get("solids").getObjects().getByType(RectangleMapObject.class)) {
            Rectangle area = solid.getRectangle();
            Vector2 centre = area.getCenter(new Vector2()).scl(1 / TILE_PIXELS);
            Body body = newBody(BodyDef.BodyType.StaticBody, centre.x, centre.y);
            addFixture(body, box(area.width / TILE_PIXELS, area.height / TILE_PIXELS));
            body.setUserData(solid.getName());
        }
        for (MapObject thing : map.getLayers().get("things").getObjects()) {
            float x = thing.getProperties().get("x", Float.class) / TILE_PIXELS;
            float y = thing.getProperties().get("y", Float.class) / TILE_PIXELS;
            switch (thing.getName()) {
                case "gardener" -> gardener = spawnGardener(x, y);
                case "crate" -> spawnCrate(x, y);
                case "apple" -> spawnApple(x, y);
                case "lantern" -> spawnLantern(x, y);
                default -> throw new IllegalArgumentException("the map has an unknown thing: " + thing.getName());
            }
        }
    }

    public Entity spawnCrate(float x, float y) {
        Body body = newBody(BodyDef.BodyType.DynamicBody, x, y);
        addFixture(body, box(1, 1));
        return spawn("crate", x, y, List.of(new Physics(body)), List.of(Role.PUSHABLE));
    }

    public Entity spawnApple(float x, float y) {
        Fruit fruit = new Fruit();
        fruit.picker = gardener;
        List<Component<?>> parts =
                isAutumn ? List.of(fruit, new OrchardAutumn.Ripening(), new OrchardAutumn.Scent()) : List.of(fruit);
        return spawn("apple", x, y, parts, List.of());
    }

    /** The atlas has no leaf, so it is a pale apple. */
    Entity spawnLeaf(float x, float y) {
        Entity leaf = spawn("apple", x, y, List.of(new OrchardAutumn.Leaf()), List.of());
        OrchardComponents.get(world, leaf, Graphic.TYPE).tint.set(0.9f, 0.8f, 0.2f, 0.35f);
        return leaf;
    }

    /** The position is in the stage's pixels. */
    public Entity spawnSign(float x, float y, String text) {
        Label label = assets.newLabel("sign", text);
        label.setPosition(x, y);
        hud.addActor(label);
        return world.entity((context, entity) -> {
            context.plusAssign(entity, List.of(new OrchardComponents.Sign(label)));
            return Unit.INSTANCE;
        });
    }

    private Entity spawnGardener(float x, float y) {
        Body body = newBody(BodyDef.BodyType.DynamicBody, x, y);
        body.setFixedRotation(true);
        addFixture(body, circle(0.5f));
        Animated walk = new Animated(new Animation<>(0.15f, atlas.findRegions("gardener"), Animation.PlayMode.LOOP));
        return spawn("gardener", x, y, List.of(new Physics(body), walk, new Basket()), List.of(Role.PLAYER));
    }

    /** The lantern swings from a joint at this point. */
    private Entity spawnLantern(float x, float y) {
        Body hook = newBody(BodyDef.BodyType.StaticBody, x, y);
        hook.setUserData("hook");
        Body body = newBody(BodyDef.BodyType.DynamicBody, x, y - 1);
        addFixture(body, circle(0.3f));
        body.setLinearVelocity(3, 0);
        RevoluteJointDef joint = new RevoluteJointDef();
        joint.initialize(hook, body, new Vector2(x, y));
        physics.createJoint(joint);
        return spawn("lantern", x, y - 1, List.of(new Physics(body)), List.of());
    }

    private Entity spawn(String picture, float x, float y, List<Component<?>> others, List<Role> tags) {
        Transform transform = new Transform();
        transform.position.set(x, y);
        return world.entity((context, entity) -> {
            context.plusAssign(entity, List.of(transform, new Graphic(atlas.findRegion(picture))));
            context.plusAssign(entity, others);
            context.plusAssignTags(entity, tags);
            return Unit.INSTANCE;
        });
    }

    private Body newBody(BodyDef.BodyType type, float x, float y) {
        BodyDef definition = new BodyDef();
        definition.type = type;
        definition.position.set(x, y);
        return physics.createBody(definition);
    }

    private static void addFixture(Body body, Shape shape) {
        body.createFixture(shape, 1);
        shape.dispose();
    }

    private static Shape box(float width, float height) {
        PolygonShape shape = new PolygonShape();
        shape.setAsBox(width / 2, height / 2);
        return shape;
    }

    private static Shape circle(float radius) {
        CircleShape shape = new CircleShape();
        shape.setRadius(radius);
        return shape;
    }
}
