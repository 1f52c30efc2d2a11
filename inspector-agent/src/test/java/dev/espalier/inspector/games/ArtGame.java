package dev.espalier.inspector.games;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureAtlas.AtlasRegion;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import com.badlogic.gdx.scenes.scene2d.utils.NinePatchDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.SpriteDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.TextureRegionDrawable;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.ScreenUtils;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An Ashley game in a window that holds its art in each of the usual ways, and uses only what every supported release
 * has. Its class path must have {@code pack.atlas}, {@code pack.png}, {@code sheet.png} and {@code boss.png}. It
 * answers each line of its input as {@link Console} does.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Animation has had a type parameter only since libGDX 1.9.5.
public final class ArtGame extends ApplicationAdapter {
    static final class Assets {
        static Texture sheet;
        static TextureRegion coin;
        static Animation spin;
        static Texture white;

        private Assets() {}
    }

    static final class Look implements Component {
        TextureRegion region;
    }

    static final class Outfit implements Component {
        final TextureRegion frame = new TextureRegion();
        Texture texture;
        Texture generated;
        AtlasRegion packed;
        TextureRegion flipped;
        TextureRegion scrolling;
        TextureRegion disguised;
        Sprite sprite;
        Animation animation;
        Drawable skinned;
        Drawable icon;
        Drawable panel;
        Drawable tinted;
        BitmapFont font;
        Object anything;
        MapObject origin;
    }

    static final class Boss implements Component {
        Texture portrait;
    }

    private final Queue<String> lines = WindowedGames.inputLines();
    private final Engine engine = new Engine();
    private AssetManager manager;
    private TextureAtlas atlas;
    private Skin skin;
    private BitmapFont font;
    private FrameBuffer canvas;
    private SpriteBatch batch;
    private Stage stage;
    private final TiledMap map = new TiledMap();
    private Texture boss;
    private int answers;

    private ArtGame() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        WindowedGames.run(new ArtGame());
    }

    @Override
    public void create() {
        manager = new AssetManager();
        manager.load("pack.atlas", TextureAtlas.class);
        manager.finishLoading();
        atlas = manager.get("pack.atlas", TextureAtlas.class);
        skin = new Skin(atlas);
        var unused = skin.getDrawable("tree");
        font = new BitmapFont();
        Assets.sheet = new Texture("sheet.png");
        Assets.sheet.setWrap(Texture.TextureWrap.Repeat, Texture.TextureWrap.ClampToEdge);
        Assets.coin = new TextureRegion(Assets.sheet, 8, 0, 8, 4);
        Assets.spin = new Animation(0.25f, new Array<>(TextureRegion.split(Assets.sheet, 4, 4)[1]));
        Assets.white = new Texture(filled(Color.WHITE));
        canvas = new FrameBuffer(Pixmap.Format.RGBA8888, 4, 4, false);
        MapObject spawn = new MapObject();
        Map.<String, Object>of("id", 7, "x", 1f, "y", 2f).forEach(spawn.getProperties()::put);
        map.getLayers().add(new MapLayer());
        map.getLayers().get(0).getObjects().add(spawn);
        batch = new SpriteBatch();
        stage = new Stage();
        stage.addActor(new Image(atlas.findRegion("tree")));
    }

    private static Pixmap filled(Color color) {
        Pixmap pixmap = new Pixmap(2, 2, Pixmap.Format.RGBA8888);
        pixmap.setColor(color);
        pixmap.fill();
        return pixmap;
    }

    private void populate() {
        Outfit outfit = new Outfit();
        outfit.frame.setRegion(atlas.findRegion("walk", 1));
        outfit.texture = Assets.sheet;
        outfit.generated = Assets.white;
        outfit.packed = atlas.findRegion("walk", 0);
        outfit.flipped = new TextureRegion(Assets.coin);
        outfit.flipped.flip(true, false);
        outfit.scrolling = new TextureRegion(Assets.sheet, 0.3f, 0f, 1.3f, 1f);
        outfit.disguised = new Sprite(Assets.coin);
        outfit.sprite = atlas.createSprite("trimmed");
        outfit.animation = Assets.spin;
        outfit.skinned = skin.getDrawable("tree");
        outfit.icon = new TextureRegionDrawable(Assets.coin);
        outfit.icon.setMinWidth(11);
        outfit.panel = new NinePatchDrawable(atlas.createPatch("panel"));
        outfit.tinted = ((SpriteDrawable) skin.getDrawable("trimmed")).tint(Color.RED);
        outfit.font = font;
        outfit.anything = atlas.findRegion("tree");
        outfit.origin = map.getLayers().get(0).getObjects().get(0);
        add(outfit);
        for (TextureRegion region : List.of(atlas.findRegion("tree"), Assets.coin)) {
            Look look = new Look();
            look.region = region;
            add(look);
        }
    }

    private void add(Component component) {
        Entity entity = new Entity();
        entity.add(component);
        engine.addEntity(entity);
    }

    @Override
    public void render() {
        engine.update(0);
        stage.draw();
        String line = lines.poll();
        if (line != null) {
            System.out.println("answer " + ++answers + ": " + run(line) + ";");
        }
        LockSupport.parkNanos(5_000_000);
    }

    private String run(String command) {
        switch (command) {
            case "clear" -> engine.removeAllEntities();
            case "populate" -> populate();
            case "boss" -> {
                Boss made = new Boss();
                boss = new Texture("boss.png");
                made.portrait = boss;
                add(made);
            }
            case "stray" -> {
                AtlasRegion stray = new AtlasRegion(Assets.sheet, 1, 1, 3, 3);
                stray.name = "stray";
                stray.index = -1;
                outfit().icon = new TextureRegionDrawable(stray);
            }
            case "unload" -> boss.dispose();
            case "paint" -> Assets.white.draw(filled(Color.BLUE), 0, 0);
            case "canvas" -> {
                canvas.begin();
                Gdx.gl.glClearColor(0, 1, 0, 1);
                Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
                canvas.end();
            }
            case "unusual" -> Gdx.gl.glPixelStorei(GL20.GL_PACK_ALIGNMENT, 8);
            case "gl" -> {
                IntBuffer alignment = BufferUtils.newIntBuffer(16);
                Gdx.gl.glGetIntegerv(GL20.GL_PACK_ALIGNMENT, alignment);
                return alignment.get(0) + " " + Gdx.gl.glGetError();
            }
            case "shared" -> {
                return shared();
            }
            case "picture" -> {
                return picture();
            }
            default -> throw new IllegalArgumentException(command);
        }
        return "done";
    }

    private Outfit outfit() {
        for (Entity entity : engine.getEntities()) {
            if (entity.getComponent(Outfit.class) != null) {
                return entity.getComponent(Outfit.class);
            }
        }
        throw new IllegalStateException("no outfit");
    }

    /** Whether the outfit has the game's own objects where it had them at first, and only there. */
    private String shared() {
        Outfit it = outfit();
        return Stream.of(
                        it.texture == Assets.sheet,
                        it.generated == Assets.white,
                        it.packed == atlas.findRegion("walk", 0),
                        it.flipped != Assets.coin && !Assets.coin.isFlipX(),
                        it.skinned == skin.getDrawable("tree"),
                        it.font == font
                                && it.origin
                                        == map.getLayers().get(0).getObjects().get(0),
                        it.anything == atlas.findRegion("tree"))
                .map(same -> same ? "+" : "-")
                .collect(Collectors.joining());
    }

    /** Hashes of the pixels that the outfit's art draws, square by square. */
    private String picture() {
        Outfit it = outfit();
        Gdx.gl.glClearColor(0, 0, 0, 1);
        Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        batch.begin();
        List<TextureRegion> regions =
                new ArrayList<>(List.of(it.frame, it.packed, it.flipped, it.scrolling, it.disguised));
        try {
            Object[] frames =
                    (Object[]) Animation.class.getMethod("getKeyFrames").invoke(it.animation);
            Stream.of(frames).forEach(frame -> regions.add((TextureRegion) frame));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        for (int i = 0; i < regions.size(); i++) {
            batch.draw(regions.get(i), i * 16f, 60, 16, 16);
        }
        List<Drawable> drawables = List.of(it.skinned, it.icon, it.panel, it.tinted);
        for (int i = 0; i < drawables.size(); i++) {
            drawables.get(i).draw(batch, i * 30f, 30, drawables.get(i).getMinWidth() * 2, 24);
        }
        it.sprite.draw(batch);
        batch.end();
        return IntStream.range(0, 15)
                .mapToObj(cell -> ScreenUtils.getFrameBufferPixels(cell % 5 * 30, cell / 5 * 30, 30, 30, false))
                .map(pixels -> Integer.toHexString(Arrays.hashCode(pixels)))
                .collect(Collectors.joining(" "));
    }
}
