package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.glutils.FileTextureData;

/** Textures that have a size and need no OpenGL. */
final class BlankTextures {
    private BlankTextures() {}

    static Texture of(int width, int height) {
        return new Texture() {
            @Override
            public TextureData getTextureData() {
                return new FileTextureData(null, null, Pixmap.Format.RGBA8888, false);
            }

            @Override
            public int getWidth() {
                return width;
            }

            @Override
            public int getHeight() {
                return height;
            }
        };
    }
}
