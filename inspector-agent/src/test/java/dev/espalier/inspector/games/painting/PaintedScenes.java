package dev.espalier.inspector.games.painting;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.PolygonRegion;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.SpriteCache;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.utils.viewport.FitViewport;
import java.util.List;

/** The scenes with no ECS and no tile map. */
final class PaintedScenes {
    private final PaintingKit kit;
    private final SpriteBatch batch;
    private final PolygonSpriteBatch polygons = new PolygonSpriteBatch();
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final List<SpriteCache> caches = List.of(new SpriteCache(4, true), new SpriteCache(4, false));
    private final FrameBuffer buffer = new FrameBuffer(Pixmap.Format.RGBA8888, 400, 200, false);
    private final ShaderProgram shader = SpriteBatch.createDefaultShader();
    private final Matrix4 identity = new Matrix4();
    private final Matrix4 turned = new Matrix4().translate(9, 1, 0).rotate(0, 0, 1, 30);
    private final PolygonRegion triangle;

    PaintedScenes(PaintingKit kit) {
        this.kit = kit;
        batch = kit.batch;
        buffer.getColorBufferTexture().setFilter(Texture.TextureFilter.Nearest, Texture.TextureFilter.Nearest);
        triangle =
                new PolygonRegion(new TextureRegion(kit.sheet), new float[] {0, 0, 2, 2, 0, 2}, new short[] {0, 1, 2});
        for (int i = 0; i < caches.size(); i++) {
            SpriteCache cache = caches.get(i);
            for (int id = 0; id < 2; id++) {
                cache.beginCache();
                cache.add(new TextureRegion(kit.white), 16 + 2 * i, 5 + 2 * id, 1, 1);
                cache.add(new TextureRegion(kit.sheet), 17 + 2 * i, 6 + 2 * id, 1, 1);
                cache.endCache();
            }
        }
    }

    Runnable create(String name) {
        return switch (name) {
            case "renderers" -> this::everyRenderer;
            case "buffered" -> () -> throughBuffer(10, 5, 180, 90);
            case "minimap" -> () -> throughBuffer(100, 50, 80, 40);
            case "effect" -> effect();
            case "lights" -> lights();
            case "reasons" -> reasons();
            case "stage" -> stage();
            case "solid" -> solid();
            case "huge" -> this::huge;
            default -> throw new IllegalArgumentException(name);
        };
    }

    private void everyRenderer() {
        kit.begin();
        batch.draw(kit.sheet, 1, 1, 4, 4);
        batch.draw(kit.sheet, 2, 0, 4, 4);
        batch.draw(kit.sheet, 0, 6, 6, 4, 0, 2, 3, 0);
        batch.setColor(1, 1, 1, 0);
        batch.draw(kit.white, 0, 0, 20, 10);
        batch.setColor(Color.YELLOW);
        batch.setTransformMatrix(turned);
        batch.draw(kit.sheet, 0, 0, 3, 3);
        batch.setTransformMatrix(identity);
        batch.end();

        polygons.setProjectionMatrix(kit.camera.combined);
        polygons.begin();
        polygons.draw(kit.sheet, 7, 6, 2, 2);
        polygons.flush();
        polygons.draw(triangle, 10, 6);
        polygons.end();

        shapes.setProjectionMatrix(kit.camera.combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(Color.CYAN);
        shapes.circle(14, 3, 2, 12);
        shapes.translate(13, 6, 0);
        shapes.rect(0, 0, 2, 3);
        shapes.end();
        shapes.identity();

        Gdx.gl.glEnable(GL20.GL_BLEND);
        for (int i = 0; i < caches.size(); i++) {
            SpriteCache cache = caches.get(i);
            cache.setProjectionMatrix(kit.camera.combined);
            cache.begin();
            cache.draw(1);
            cache.end();
        }
    }

    private void fillBuffer() {
        buffer.begin();
        Gdx.gl.glClearColor(0.4f, 0, 0.4f, 1);
        Gdx.gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        everyRenderer();
        buffer.end();
        Gdx.gl.glClearColor(0.2f, 0.2f, 0.2f, 1);
    }

    private void throughBuffer(int x, int y, int width, int height) {
        fillBuffer();
        batch.setProjectionMatrix(kit.pixels);
        batch.setColor(Color.WHITE);
        batch.begin();
        batch.draw(kit.white, 0, 0, 30, 30);
        batch.draw(buffer.getColorBufferTexture(), x, y, width, height, 0, 0, 1, 1);
        batch.flush();
        Gdx.gl.glEnable(GL20.GL_SCISSOR_TEST);
        Gdx.gl.glScissor(160, 0, 20, 20);
        batch.draw(kit.sheet, 150, 0, 50, 30);
        batch.end();
        Gdx.gl.glDisable(GL20.GL_SCISSOR_TEST);
    }

    private static Mesh screenQuad() {
        float white = Color.WHITE.toFloatBits();
        Mesh mesh = new Mesh(
                true, 4, 0, VertexAttribute.Position(), VertexAttribute.ColorPacked(), VertexAttribute.TexCoords(0));
        mesh.setVertices(
                new float[] {-1, -1, 0, white, 0, 0, 1, -1, 0, white, 1, 0, 1, 1, 0, white, 1, 1, -1, 1, 0, white, 0, 1
                });
        return mesh;
    }

    @SuppressWarnings("deprecation") // Release 1.9 has no bind.
    private void render(Mesh mesh, Texture texture) {
        texture.bind();
        shader.begin();
        shader.setUniformMatrix("u_projTrans", identity);
        mesh.render(shader, GL20.GL_TRIANGLE_FAN);
    }

    private Runnable effect() {
        Mesh mesh = screenQuad();
        return () -> {
            fillBuffer();
            render(mesh, buffer.getColorBufferTexture());
        };
    }

    private Runnable lights() {
        Mesh mesh = screenQuad();
        return () -> {
            fillBuffer();
            everyRenderer();
            render(mesh, buffer.getColorBufferTexture());
            batch.setShader(shader);
            kit.begin();
            batch.draw(buffer.getColorBufferTexture(), 0, 0, 20, 10);
            batch.end();
            batch.setShader(null);
        };
    }

    private Runnable solid() {
        Mesh mesh = screenQuad();
        PerspectiveCamera eye = new PerspectiveCamera(60, 200, 100);
        eye.position.set(3, 3, 3);
        eye.lookAt(0, 0, 0);
        eye.update();
        return () -> {
            render(mesh, kit.white);
            shapes.setProjectionMatrix(eye.combined);
            shapes.begin(ShapeRenderer.ShapeType.Line);
            shapes.box(0, 0, 0, 1, 1, 1);
            shapes.end();
        };
    }

    private Runnable reasons() {
        SpriteBatch small = new SpriteBatch(2);
        shapes.setAutoShapeType(true);
        Runnable sprite = () -> small.draw(kit.white, 0, 0, 9, 9);
        List<Runnable> flushes = List.of(
                () -> small.draw(kit.sheet, 0, 0),
                () -> {
                    sprite.run();
                    sprite.run();
                    small.disableBlending();
                },
                () -> small.setShader(shader),
                () -> small.setProjectionMatrix(kit.pixels),
                () -> small.setTransformMatrix(identity),
                () -> {
                    small.disableBlending();
                    small.flush();
                },
                small::end);
        return () -> {
            small.enableBlending();
            small.setShader(null);
            small.begin();
            for (Runnable flush : flushes) {
                sprite.run();
                flush.run();
            }
            shapes.begin();
            shapes.line(0, 50.5f, 200, 50.5f);
            shapes.set(ShapeRenderer.ShapeType.Filled);
            shapes.rect(0, 0, 1, 1);
            shapes.end();
        };
    }

    private Runnable stage() {
        Stage world = new Stage(new FitViewport(20, 10), batch);
        Group cart = new Group();
        cart.setName("cart");
        cart.setPosition(4, 2);
        Image wheel = new Image(kit.sheet);
        wheel.setName("wheel");
        wheel.setSize(4, 4);
        cart.addActor(wheel);
        world.addActor(cart);
        Stage hud = new Stage(new FitViewport(200, 100), batch);
        Label score = new Label("Score 1234567890", new Label.LabelStyle(new BitmapFont(), Color.WHITE));
        score.setPosition(2, 80);
        hud.addActor(score);
        return () -> {
            world.draw();
            kit.begin();
            batch.draw(kit.white, 18, 0, 2, 2);
            batch.end();
            hud.draw();
        };
    }

    private void huge() {
        kit.begin();
        for (int i = 0; i < 60_000; i++) {
            batch.draw(kit.white, -5, i, 1, 1);
        }
        batch.end();
    }
}
