package dev.espalier.inspector.games;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.glutils.FileTextureData;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A headless libGDX game with no ECS, which loads Tiled maps when it is told to. It uses only what every release since
 * 1.9.4 has.
 */
public final class MapGame extends ApplicationAdapter {
    private final Map<String, TiledMap> maps = new HashMap<>();

    /** Those that the game has not made itself. */
    private final Set<Object> textureHandles = new HashSet<>();

    private AssetManager assets;
    private int lastHandle;
    private boolean answering;

    public static void main(String[] args) throws IOException {
        MapGame game = new MapGame();
        var unused = new HeadlessApplication(game);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int asked = 0;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ", -1);
            int number = ++asked;
            Gdx.app.postRunnable(() -> {
                game.answering = true;
                try {
                    System.out.println("answer " + number + ": " + game.answer(words) + ";");
                } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                    e.printStackTrace();
                    System.exit(1);
                }
                game.answering = false;
            });
        }
        Gdx.app.exit();
    }

    @Override
    public void create() {
        Gdx.gl = Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                GL20.class.getClassLoader(), new Class<?>[] {GL20.class}, (self, method, arguments) -> {
                    if (method.getName().equals("glGenTexture")) {
                        lastHandle++;
                        if (!answering) {
                            textureHandles.add(lastHandle);
                        }
                        return lastHandle;
                    }
                    if (method.getName().equals("glDeleteTexture")) {
                        textureHandles.remove(arguments[0]);
                    }
                    return method.getReturnType() == int.class ? (Object) 0 : null;
                });
        assets = new AssetManager();
        assets.setLoader(TiledMap.class, new TmxMapLoader());
    }

    private Object answer(String[] words) throws ReflectiveOperationException {
        String name = words.length > 1 ? words[1] : "";
        // The class of the parameters has moved between releases.
        Method load = Arrays.stream(TmxMapLoader.class.getMethods())
                .filter(method -> method.getName().equals("load") && method.getParameterCount() == 2)
                .findFirst()
                .orElseThrow();
        @SuppressWarnings("unchecked")
        var parameters = (AssetLoaderParameters<TiledMap>)
                load.getParameterTypes()[1].getConstructor().newInstance();
        parameters
                .getClass()
                .getField("flipY")
                .set(parameters, !Arrays.asList(words).contains("y-down"));
        switch (words[0]) {
            case "load" -> maps.put(name, (TiledMap) load.invoke(new TmxMapLoader(), name, parameters));
            case "manage" -> {
                assets.load(name, TiledMap.class, parameters);
                assets.finishLoading();
                maps.put(name, assets.get(name, TiledMap.class));
            }
            case "erase" -> ground(name).setCell(0, 0, null);
            case "erased" -> {
                return ground(name).getCell(0, 0) == null;
            }
            case "compare" -> {
                return compare(maps.get(name), (TiledMap) load.invoke(new TmxMapLoader(), words[2], parameters));
            }
            case "dispose" -> {
                int made = textureHandles.size();
                assets.clear();
                maps.values().forEach(TiledMap::dispose);
                return (made > 0) + " " + textureHandles.size();
            }
            default -> throw new IllegalArgumentException(words[0]);
        }
        return "done";
    }

    private TiledMapTileLayer ground(String map) {
        return (TiledMapTileLayer) maps.get(map).getLayers().get("ground");
    }

    private static String compare(TiledMap live, TiledMap fresh) {
        String[] has = TiledMapDump.of(live, MapGame::nameOf).split("\n", -1);
        String[] wanted = TiledMapDump.of(fresh, MapGame::nameOf).split("\n", -1);
        fresh.dispose();
        int line = Arrays.mismatch(has, wanted);
        return line < 0
                ? "same"
                : has[Math.min(line, has.length - 1)] + " IS NOT " + wanted[Math.min(line, wanted.length - 1)];
    }

    private static String nameOf(Texture texture) {
        return ((FileTextureData) texture.getTextureData()).getFileHandle().name() + texture.getWidth();
    }
}
