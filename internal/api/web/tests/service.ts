export const port = Number(process.env.APP_TEST_PORT ?? 18690);
export const keyedPort = port + 1;
export const key = "a-key-for-the-browser-tests";
