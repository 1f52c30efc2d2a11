package dev.espalier.samples.orchard;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import kotlin.Unit;

/** The level: a Fleks world over a Box2D world, under a stage that shows the score. One unit is one tile. */
final class OrchardPlayScreen extends ScreenAdapter {
    private final com.badlogic.gdx.physics.box2d.World physics =
            new com.badlogic.gdx.physics.box2d.World(new Vector2(0, -20), true);
    private final World world = WorldCfgKt.configureWorld(64, configuration -> Unit.INSTANCE);
    private final Viewport viewport = new FitViewport(20, 12);
    private final OrchardSpawner spawner;
    private final Stage hud;

    OrchardPlayScreen(OrchardGame game, OrchardAssets assets) {
        Label score = assets.newLabel("score", "");
        Table bar = new Table();
        bar.setName("hud");
        bar.setFillParent(true);
        bar.top().pad(6);
        bar.add(score).expandX().left();
        bar.add(assets.newButton("back", "Menu", game::showMenu)).size(64, 24);
        hud = assets.newStage();
        hud.addActor(bar);

        spawner = new OrchardSpawner(world, physics, assets, hud, game.isAutumn);
        world.add(new OrchardSystems.WalkSystem(world, spawner));
        world.add(new OrchardSystems.PhysicsSystem(world, physics));
        world.add(new OrchardSystems.PickSystem(world));
        world.add(new OrchardSystems.AnimationSystem(world));
        world.add(new OrchardSystems.RenderSystem(world, assets, viewport));
        world.add(new OrchardSystems.HudSystem(world, hud, score));
        if (game.isAutumn) {
            OrchardAutumn.addSystems(world, spawner);
        }
        spawner.spawnObjectsOf(assets.map);
    }

    @Override
    public void show() {
        Gdx.input.setInputProcessor(hud);
    }

    @Override
    public void render(float seconds) {
        world.update(Math.min(seconds, 0.1f));
    }

    @Override
    public void resize(int width, int height) {
        viewport.update(width, height, true);
        hud.getViewport().update(width, height, true);
    }

    @Override
    public void hide() {
        world.dispose();
        physics.dispose();
        hud.dispose();
    }
}
