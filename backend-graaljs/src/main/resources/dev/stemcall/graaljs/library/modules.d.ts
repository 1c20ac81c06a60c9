// What Libraries.java lets the files of this folder require. "java" is WebPlatform.java.
declare module "java";
declare module "sucrase";
declare module "sucrase/parser";
declare module "whatwg-url";
