package dev.espalier.samples.orchard;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton;
import com.badlogic.gdx.scenes.scene2d.utils.ChangeListener;
import com.badlogic.gdx.scenes.scene2d.utils.NinePatchDrawable;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.viewport.FitViewport;
import java.util.List;

/** The art that both screens share, and the widgets that are made from it. */
final class OrchardAssets implements Disposable {
    final SpriteBatch batch = new SpriteBatch();
    final TextureAtlas atlas = new TextureAtlas("orchard/sprites.atlas");
    final TiledMap map = new TmxMapLoader().load("orchard/orchard.tmx");
    private final BitmapFont font = new BitmapFont();

    Stage newStage() {
        return new Stage(new FitViewport(OrchardGame.WIDTH, OrchardGame.HEIGHT), batch);
    }

    Label newLabel(String name, String text) {
        Label label = new Label(text, new Label.LabelStyle(font, Color.WHITE));
        label.setName(name);
        return label;
    }

    /** The action runs before the next frame, since it may dispose of the button's own stage. */
    TextButton newButton(String name, String text, Runnable action) {
        NinePatchDrawable up = new NinePatchDrawable(atlas.createPatch("button"));
        TextButton button = new TextButton(text, new TextButton.TextButtonStyle(up, up.tint(Color.GRAY), null, font));
        button.setName(name);
        button.addListener(new ChangeListener() {
            @Override
            public void changed(ChangeEvent event, Actor actor) {
                Gdx.app.postRunnable(action);
            }
        });
        return button;
    }

    @Override
    public void dispose() {
        List.of(batch, atlas, map, font).forEach(Disposable::dispose);
    }
}
