package dev.espalier.inspector.games.painting;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import java.util.HashSet;
import java.util.Set;

/** What the scenes draw with. The world's camera shows 20 by 10 units, from the origin. */
final class PaintingKit {
    /** Two by two texels: red and green above, blue and nothing below. */
    final Texture sheet = texture(2, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0);

    final Texture white = texture(1, -1);
    final SpriteBatch batch = new SpriteBatch();
    final OrthographicCamera camera = new OrthographicCamera();
    final Matrix4 pixels = new Matrix4().setToOrtho2D(0, 0, 200, 100);

    /** The hashes of the frames that the game has seen in its window. */
    final Set<Integer> pictures = new HashSet<>();

    private boolean hooked;

    PaintingKit() {
        camera.setToOrtho(false, 20, 10);
        sheet.setWrap(Texture.TextureWrap.Repeat, Texture.TextureWrap.MirroredRepeat);
    }

    private static Texture texture(int side, int... rgba) {
        Pixmap pixmap = new Pixmap(side, side, Pixmap.Format.RGBA8888);
        for (int i = 0; i < rgba.length; i++) {
            pixmap.drawPixel(i % side, i / side, rgba[i]);
        }
        return new Texture(pixmap);
    }

    void begin() {
        batch.setProjectionMatrix(camera.combined);
        batch.setColor(Color.WHITE);
        batch.begin();
    }

    /** Whether a group draws its children through the agent. */
    boolean isHooked() {
        Group group = new Group();
        group.setTransform(false);
        group.addActor(new Actor() {
            @Override
            public void draw(Batch unused, float alpha) {
                hooked = StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().endsWith("EspalierSocket")));
            }
        });
        group.draw(batch, 1);
        return hooked;
    }
}
