///@ RefType Picture(uint8[] pixels)
///@ Property Area Picture Flag
///@ Property Area uint8[][] Pages
///@ Property Area string=>uint8[] Files
///@ Property Area uint8[] Raw
class Bytes {
    byte[] stashed

    @AdminRemoteCall
    void reset() {
        Area area = Host.area('a')
        area.Flag = [pixels: [1]]
        area.Pages = [[1]]
        area.Files = [a: [1]]
        area.Raw = [1]
    }

    @AdminRemoteCall
    void change(String how) {
        this."$how"(Host.area('a'))
    }

    @AdminRemoteCall
    String held() {
        Host.area('a').with { "$it.Flag.pixels $it.Pages $it.Files $it.Raw" }
    }

    void record(Area area) { area.Flag.pixels[0] = 2 }

    void list(Area area) { area.Pages[0][0] = 2 }

    void map(Area area) { area.Files.a[0] = 2 }

    void library(Area area) { Arrays.fill(area.Flag.pixels, (byte) 2) }

    @groovy.transform.CompileStatic
    void 'static'(Area area) { area.Flag.pixels[0] = (byte) 2 }

    void readBack(Area area) {
        area.Flag.pixels[0] = 2
        throw new Refusal("read $area.Flag.pixels")
    }

    void afterAwait(Area area) {
        byte[] pixels = area.Flag.pixels
        Host.await(Host.sleep(1))
        pixels[0] = 2
    }

    void update(Area area) { Host.await(Host.storage.update('key') { area.Pages[0][0] = 2 }) }

    void callback(Area area) { Host.sleep(1).thenRun { area.Pages[0][0] = 2 } }

    void stash(Area area) { stashed = area.Flag.pixels }

    void later(Area area) { stashed[0] = area.Raw[0] + 1 }

    void kept(Area area) {
        byte[] pixels = area.Flag.pixels.clone()
        pixels[0] = 2
        area.Flag = area.Flag.copyWith(pixels: pixels)
        area.Raw[0] = 255
    }
}
