package dev.espalier.samples.orchard;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.ScreenUtils;

/** The menu, in which no ECS world ticks. */
final class OrchardMenuScreen extends ScreenAdapter {
    private final Stage stage;

    OrchardMenuScreen(OrchardGame game, OrchardAssets assets) {
        Table menu = new Table();
        menu.setName("menu");
        menu.setFillParent(true);
        menu.defaults().pad(6);
        menu.add(assets.newLabel("title", "Orchard")).row();
        menu.add(assets.newButton("play", "Play", game::play)).size(120, 32).row();
        menu.add(assets.newButton("quit", "Quit", Gdx.app::exit)).size(120, 32).row();
        menu.add(assets.newLabel("best", "Best: " + OrchardGame.bestScore));
        stage = assets.newStage();
        stage.addActor(menu);
    }

    @Override
    public void show() {
        Gdx.input.setInputProcessor(stage);
    }

    @Override
    public void render(float seconds) {
        ScreenUtils.clear(0.1f, 0.16f, 0.12f, 1);
        stage.act(seconds);
        stage.draw();
    }

    @Override
    public void resize(int width, int height) {
        stage.getViewport().update(width, height, true);
    }

    @Override
    public void hide() {
        stage.dispose();
    }
}
